"""The ceilings that make a stranger's pack safe to load and run. All sit well above real use."""

FILE_BYTES = 8 * 1024 * 1024
FILE_VALUES = 1_200_000  # More than a full file of ordinary entries has.
NESTING = 100
NESTED_LOOPS = 12  # Python allows 20, and the compiler adds some of its own.
CODE_LENGTH = 100_000  # Characters in one declaration.
COPIED_VALUES = 200_000  # By one file's aliases; and by `based_on`, beyond a share for each use.
PATCHES = 1_000  # Of one entry or setting.
PATH_STEPS = 20
BASES = 30  # In one chain of `extends`.
ERRORS = 500
DICE = 10_000
SIDES = 1_000_000
STEPS = 1_000_000
SHORT = 64  # Work on a list, a map or a text that is shorter than this costs no steps.
QUESTIONS = 100_000  # In a run that a policy answers.
STEPS_PER_QUESTION = 100
UNATTENDED_STEPS = QUESTIONS * STEPS_PER_QUESTION  # In such a run, in all.
HELD_MEGABYTES = 300  # Between two questions.
KEPT_MEGABYTES = 150  # By a run that a policy answers.
COPIED_ITEMS = 64_000_000  # Between two questions, of lists and maps that are being changed.
CALL_DEPTH = 100
CALLS_PER_LEVEL = 40  # A chain of this many different rules is one level of that depth.
LIST_ITEMS = 100_000
TEXT_LENGTH = 100_000
NUMBER = 10**18
