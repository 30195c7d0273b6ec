"""What running code can ask of its host."""

from enum import Enum


class Request(Enum):
    """Each value is the name of the host's method that takes the request."""

    # Showing
    SAY = "say"
    HEADING = "heading"
    NOTE = "note"
    SETBACK = "setback"
    DOWNFALL = "downfall"
    TRIUMPH = "triumph"
    SPOTLIGHT = "spotlight"
    TOKEN = "token"
    TABLE = "table"
    GAUGE = "gauge"
    TRACK = "track"
    BOXES = "boxes"
    LABELLED = "labelled"
    BEGIN_SECRET = "begin_secret"
    END_SECRET = "end_secret"

    # Filling a menu
    PROMPT = "prompt"
    DEFAULT = "default"
    NUMBER = "number"
    SEVERAL = "several"
    TYPED = "typed"
    OPTION = "option"
    DETAIL = "detail"
    CAUTION = "caution"
    DISCOURAGE = "discourage"
    DISABLE = "disable"
    PREVIEW = "preview"

    # Checks and tests
    REPORT = "report"
    SAID = "said"
    SCRIPT_DICE = "script_dice"
    SCRIPT_ANSWERS = "script_answers"
    USE_POLICY = "use_policy"
    USE_SEED = "use_seed"
    EXPECT_ODDS = "expect_odds"
    FAIL_EXPECTATION = "fail_expectation"

    # Probes, which coverage, playtesting and tracing add to a copy of the program
    REACH = "reach"
    READING = "reading"
    TRACE = "trace"
