"""Dice notation from other tools: what to write here instead, and what reads differently here."""

from __future__ import annotations

import re

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s

OUR_STEPS = "dice can have kh, kl, dh, dl, ro, min, max, cs, !, e, eo, x and xo"

_KEEP = "write `kh` to keep the highest, or `kl` the lowest"
_FAILURES = "count failures apart, as in `count(f for f in (roll 5d10).faces where f <= 1)`"
_SORTING = "leave it out: a roll's `faces` are in order already"
_MATCHING = "count matches from the roll's `faces`, as in `count(faces, 6)`"
_AGAIN = "write `ro` to reroll once, as in `ro1` or `ro<=2`; or leave faces out, as in `d{2,3,4}`"
_EXPLOSION = "write `x>=9` or `x=10` for extra dice, and `e>=9` to add to the same die"
PENETRATING = f"write a rule that takes 1 from each later roll; or {_EXPLOSION}"
FOREIGN_STEPS = {
    **dict.fromkeys(("r", "rr", "ra", "rt"), _AGAIN),
    **dict.fromkeys(("k", "b", "w", "h", "l"), _KEEP),
    **dict.fromkeys(("d", "p", "ph", "pl"), "write `dl` to drop the lowest, or `dh` the highest"),
    **dict.fromkeys(("f", "cf", "df", "sf"), _FAILURES),
    **dict.fromkeys(("s", "sa", "sd"), _SORTING),
    **dict.fromkeys(("m", "mt", "u", "uo", "even", "odd"), _MATCHING),
    **dict.fromkeys(("e", "eo", "xo", "o"), _EXPLOSION),
    "x": f"{_EXPLOSION}; to multiply, write `*`",
    "ro": "say whether the number itself counts: `ro<=` or `ro>=`",
    "cs": "say whether the number itself counts: `cs>=` or `cs<=`",
    "mi": "write `min`",
    "ma": "write `max`",
    "ms": "write `roll 3d6 against 10`, and read its `margin`",
    "adv": "write `2d20kh1`",
    "dis": "write `2d20kl1`",
}
FOREIGN_RULES = {
    "floor": "write `a / b rounded down`",
    "ceil": "write `a / b rounded up`",
    "round": "write `a / b rounded to nearest`",
}

_DICE = re.compile(r"(?<![A-Za-z_])[dD]([0-9%({]|[Ff]\b)")
_FOREIGN_FORMS = [
    (
        r"(?<!\w)[{(][^][{}()]*,[^][{}()]*[})] *[a-z<>=]|\{[^{}:]*\}",
        "write `(4d6 + 3d8)kh1` to keep dice of a mixed pool, `(4d6 + 3d8)cs>=5` to count them, "
        "or `max(roll 4d6, roll 3d8)` for the better total",
    ),
    (r"^\s*[/!.](r|roll|gr)\b|\[\[", "write the dice alone, as in `2d6 + 3`"),
    (r"[0-9%F)] *\[", 'to name a roll, write `roll 3d6 called "fire"`'),
    (r"![p!<>=0-9]", f"`!` explodes on the top face; for any other, {_EXPLOSION}"),
    (r"[dD][Ff]\.", "write the faces out, as in `4d{-1,0,0,0,0,1}`"),
    (r"[0-9)] *(\^|\*\*)", "there are no powers: multiply with `*`"),
    (r"[0-9)] *//", "write `a / b rounded down`"),
    (r"[0-9)] *% *[0-9(]", "write `mod` for a remainder"),
    (r"[0-9]\.[0-9]", "numbers are whole: write `2d6 * 3 / 2 rounded down`"),
    (r"[@$]\w|[@?]\{", "write a number or a name from the pack, as in `d20 + heroes.kit.bonus`"),
    (r"[0-9%F)]=[0-9]", "write `cs=6` to count that face, or `== 6` to compare the total"),
    (r"\b(adv|dis)", "write `2d20kh1` for advantage, and `2d20kl1` for disadvantage"),
]


def foreign_form(line: str) -> tuple[str, str] | None:
    """A message and a hint, if the line has dice written as another tool would have them."""
    code = re.sub(r'"[^"]*"', "", line).partition("#")[0]
    if re.search(r"[0-9)] +[dD] *[0-9]|[0-9)][dD] +[0-9]", code):
        return "dice are written with no spaces", "write `2d6`"
    if _DICE.search(code):
        own = re.sub(r"[dD]\{[^{}]*\}", "d6", code)
        for pattern, hint in _FOREIGN_FORMS:
            if re.search(pattern, own):
                return "these dice are written as another tool would have them", hint
    return None


def note_on_digits(sides: str, span: Span) -> Diagnostic | None:
    """`d66` has 66 sides here, but in a rulebook it is a d6 for the tens and one for the units."""
    if not re.fullmatch(r"([3468])\1{1,3}", sides):
        return None
    places = (f"d{sides[0]}*{10**power}" for power in range(len(sides) - 1, 0, -1))
    ours = "+".join((*places, f"d{sides[0]}"))
    message = f"this die has {sides} sides, though rulebooks mean a d{sides[0]} for each digit"
    hint = f"for a die for each digit, write `{ours}`; for {sides} sides, write `d({sides})`"
    return Diagnostic("warning", Code.DICE_NOTATION, message, span, hint)


def note_on(left: s.Expression, operator: Span, right: s.Expression) -> Diagnostic | None:
    """`5d10>=8` compares the total here, but counts dice elsewhere."""
    dice = left.dice if isinstance(left, s.Roll) else left
    sign = operator.text
    if not isinstance(dice, s.Dice) or dice.span.end != operator.start or sign[-1:] != "=":
        return None
    written, number = dice.span.text, right.span.text
    if sign == "!=":
        hint = f"to explode on that face, write `{written}x={number}`"
    elif written.endswith("!"):
        step = f"{written.rstrip('!')}x{sign.replace('==', '=')}{number}"
        hint = f"to explode on those faces, write `{step}`, or `e` for `x` to add to the same die"
    elif isinstance(dice.count, s.Literal) and dice.count.value == 1:
        return None
    else:
        hint = f"to count dice, write `{written}cs{sign.replace('==', '=')}{number}`"
    message = f"this compares the total with {number}, though other tools read it differently"
    hint += f"; or put spaces around `{sign}`"
    return Diagnostic("warning", Code.DICE_NOTATION, message, operator, hint)
