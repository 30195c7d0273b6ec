"""A field works wherever it is written, or `check` refuses it there.

Each case is a pair of entries that differ in one field. Both are described, and both are played
with the same dice.
"""

from dataclasses import dataclass
from pathlib import Path

import pytest

from rulekeep import loading
from rulekeep.verify.checking import diagnose
from rulekeep.verify.rule_tests import run_tests
from rulekeep_dsl.codes import Code

pytestmark = pytest.mark.slow

# For each field: what it needs beside it, and its value.
EFFECT = {
    "tags": ("harm: 1", "[cold]"),
    "uses": ("heal: 1", "1"),
    "per": ("heal: 1, uses: 1", "day"),
    "cooldown": ("heal: 1", "1"),
    "recharge": ("heal: 1", "6"),
    "spend": ("heal: 1", "{coin: 1}"),
    "chance": ("heal: 1", "1"),
    "opening": ("heal: 1", "Lo!"),
    "attempt": ("heal: 1", "{dc: 99}"),
    "if_failed": ("heal: 1, chance: 1", "{harm: 1}"),
    "summon": ("heal: 1", "[stranger]"),
    "zone": ("heal: 1", "{name: fog, modifiers: {rolls: -1}}"),
    "affects": ("heal: 1", "fallen_allies"),
    "within": ("heal: 1, affects: everyone", "1"),
    "area": ("heal: 1, affects: everyone", "1"),
    "only_if": ("heal: 1", "health_left(target) > 99"),
    "most": ("heal: 1, affects: everyone", "1"),
    "pick": ("heal: 1, affects: everyone, most: 1", "weakest"),
    "times": ("heal: 1", "2"),
    "dc": ("heal: 1", "10"),
    "versus": ("heal: 1", "{}"),
    "says": ("heal: 1", "Lo!"),
    "harm": ("heal: 1", "1"),
    "revives": ("says: Lo!, affects: fallen_allies", "true"),
    "heal": ("harm: 1", "1"),
    "rolled_once": ("heal: d4, affects: everyone", "true"),
    "cure": ("heal: 1", "[chilled]"),
    "cure_all": ("heal: 1", "from_allies"),
    "inflict": ("heal: 1", "[marked]"),
    "quiet": ("inflict: [marked]", "true"),
    "turns": ("inflict: [marked]", "2"),
    "stacks": ("inflict: [marked]", "2"),
    "push": ("heal: 1, affects: others", "10"),
    "swap": ("heal: 1, affects: others", "true"),
    "attacks": ("heal: 1, affects: enemies", "1"),
    "extra_turn": ("heal: 1", "true"),
    "leaves": ("heal: 1", "true"),
    "also": ("heal: 1", "{harm: 1}"),
    "half_if_saved": ("harm: 2, dc: -99", "true"),
    "if_saved": ("heal: 1, dc: -99", "{harm: 1}"),
    "one_of": ("heal: 1", "[{harm: 1}]"),
    "reward": ("heal: 1", "{coin: 1}"),
    "then": ("heal: 1", "{harm: 1}"),
}
REACTION = {
    "when": ("", "turn_starts, heal: 1"),
    "whose": ("when: turn_starts, heal: 1", "enemy"),
    "with": ("when: is_harmed, heal: 1", "[poison]"),
    "without": ("when: is_harmed, heal: 1", "[fire]"),
    "every": ("when: turn_starts, heal: 1", "2"),
    "guard": ("when: turn_starts, heal: 1", "current_round() == 1"),
    "asks": ("when: turn_starts, heal: 1", "true"),
    "cancels": ("when: would_be_harmed, heal: 1", "true"),
    "rerolls": ("when: would_fail_save, heal: 1", "true"),
    "change_to": ("when: would_be_harmed, heal: 1", "0"),
    "change_by": ("when: would_be_harmed, heal: 1", "-1"),
    "redirect": ("when: would_be_harmed, heal: 1", "target"),
    "ends": ("when: turn_starts, heal: 1", "true"),
}
TRAITS = {
    "tags": ("", "[salamander]"),
    "modifiers": ("", "{rolls: 1}"),
    "dice_modifiers": ("", "{damage: d2}"),
    "resists": ("", "[fire]"),
    "weak_to": ("", "[fire]"),
    "immune": ("", "[marked]"),
    "stops": ("", "[healing]"),
    "forbids": ("", "[spell]"),
    "attack_tags": ("", "[cold]"),
    "each_turn": ("", "{heal: 1}"),
    "reactions": ("", "[{when: is_harmed, harm: 1}]"),
    "auras": ("", "[{name: Glow, affects: everyone, modifiers: {rolls: 1}}]"),
}
TAG = TRAITS | {
    "guard": ("modifiers: {rolls: 1}", "current_round() == 1"),
    "against": ("modifiers: {rolls: 1}", "[salamander]"),
    "against_source": ("modifiers: {rolls: 1}", "true"),
    "within": ("modifiers: {rolls: 1}", "1"),
    "times": ("modifiers: {rolls: 1}", "2"),
}
CONDITION = {
    "turns": ("", "1"),
    "lasts_until": ("", "day_ends"),
    "stacking": ("", "stack"),
    "most_stacks": ("stacking: stack", "1"),
    "ends_on": ("", "[is_harmed]"),
    "ends_on_source": ("", "[turn_starts]"),
    "shake_off": ("", "{dc: 5}"),
    "shake_off_when": ("shake_off: {dc: 99}", "is_harmed"),
    "saves_needed": ("shake_off: {dc: -99}", "2"),
    "source_gains": ("", "marked"),
    "absorbs": ("", "true"),
    "controlled": ("", "true"),
    "targeting": ("", "never_source"),
    "on_end": ("turns: 1", "{harm: 1}"),
    "on_timeout": ("turns: 1", "{harm: 1}"),
}
PROSE = {"name", "description", "opening", "says", "quiet"}
"""These are told in play, and need no describing."""


@dataclass(frozen=True)
class Place:
    """`entry` is YAML with `FIELDS` in it. In the code, `IT` is the entry."""

    fields: dict
    collection: str
    play: str
    entry: str = "{name: X, FIELDS}"
    description: str = "IT.description"


REACTING = "{name: X, reactions: [{FIELDS}]}"
AFTER_A_USE = "when: has_used, FIELDS"
AS_A_DEED = "in_a_fight(deed: IT)"
IN_EVERY_GAME = {
    "item": Place(EFFECT, "items", AS_A_DEED),
    "gear": Place(EFFECT, "gear", "in_a_fight(worn: IT)", REACTING.replace("FIELDS", AFTER_A_USE)),
    "condition": Place(
        EFFECT, "conditions", "in_a_fight(borne: IT)", "{name: X, each_turn: {FIELDS}}"
    ),
    "errand": Place(EFFECT, "errands", "in_town(errand: IT)"),
    "rest": Place(EFFECT, "rests", "in_town(rest: IT)"),
    "scene": Place(
        EFFECT,
        "quests",
        "in_town(quest: IT)",
        "{name: X, scenes: {only: {befalls: {FIELDS}, ending: success}}}",
        "effect_text(certain(IT.scenes[1].befalls))",
    ),
    "condition's reaction": Place(REACTION, "conditions", "in_a_fight(borne: IT)", REACTING),
    "gear's own": Place(TRAITS, "gear", "in_a_fight(worn: IT)"),
    "condition's own": Place(TAG | CONDITION, "conditions", "in_a_fight(borne: IT)"),
    "tag": Place(TAG, "tags", "in_a_fight(tag: IT)"),
    "hero": Place(
        TRAITS, "heroes", "in_a_fight(sort: IT)", "{based_on: stranger, FIELDS}", "traits_text(IT)"
    ),
}
FEAT = "{name: X, tier: basic, skill: combat, harms: false, range: 60, FIELDS}"
WEAPON = "{name: X, weight: light, stat: might, reach: 60, FIELDS}"
STUNT = "{name: X, test: {attribute: smarts, difficulty: simple}, FIELDS}"
GUN = "{name: X, slot: gun, extra_dice: 9, on_hit: {FIELDS}}"
PLACES = {
    "heros-gambit": {
        "feat": Place(EFFECT, "feats", AS_A_DEED, FEAT),
        "manoeuvre": Place(EFFECT, "manoeuvres", AS_A_DEED),
        "ability": Place(EFFECT, "abilities", AS_A_DEED, f"{{name: X, {AFTER_A_USE}}}"),
        "ability's own": Place(REACTION, "abilities", AS_A_DEED),
    },
    "tales-and-tails": {
        "ability": Place(
            EFFECT, "abilities", AS_A_DEED, "{name: X, aim: foe, FIELDS}", "effect_text(IT)"
        ),
        "weapon": Place(EFFECT, "weapons", AS_A_DEED, WEAPON, "effect_text(IT)"),
    },
    "smash-and-flash": {
        "stunt": Place(EFFECT, "stunts", AS_A_DEED, STUNT),
        "gun": Place(EFFECT, "gear", "in_a_fight(worn: IT)", GUN),
    },
}
SCENARIOS = Path(__file__).parent / "every_field"


@dataclass(frozen=True)
class Case:
    id: str
    where: str
    place: Place
    field: str

    def yaml(self):
        place = self.place
        needed, value = place.fields[self.field]
        given = ", ".join(filter(None, (needed, f"{self.field}: {value}")))
        entries = {f"{self.id}_without": needed, self.id: given}
        lines = (
            f"  {id_}: {place.entry.replace('FIELDS', fields)}\n" for id_, fields in entries.items()
        )
        return f"{place.collection}:\n{''.join(lines)}".replace("[{}]", "[]")

    def tests(self):
        place = self.place
        lines = "use seed 1", "use policy contrary", f"say {place.description}", place.play
        body = "".join(f"    {line}\n" for line in lines)
        for id_ in (f"{self.id}_without", self.id):
            yield f'test "{id_}":\n' + body.replace("IT", f"{place.collection}.{id_}")


def cases_in(game):
    places = PLACES[game] | IN_EVERY_GAME
    return [
        Case(f"case_{number}_{field}", where, place, field)
        for number, (where, place) in enumerate(places.items())
        for field in place.fields
    ]


@pytest.mark.parametrize("game", PLACES)
def test_each_field_changes_play_and_the_description_or_is_refused(game, make_pack):
    written = cases_in(game)
    files = {f"{case.id}.yaml": case.yaml() for case in written}
    files["tests.rules"] = "\n".join(test for case in written for test in case.tests())
    for path in (*SCENARIOS.glob("shared.*"), *SCENARIOS.glob(f"{game}.*")):
        files[path.name] = path.read_bytes()
    loaded = loading.load([make_pack(files, requires=[game])])
    errors = [found for found in diagnose(loaded, compile_all=False) if found.is_error]
    assert [str(error) for error in errors if error.code is not Code.PACK_CHECK] == []
    refused = {Path(error.span.source.path).stem for error in errors}
    cases = [case for case in written if case.id not in refused]
    assert len(cases) > 0.8 * len(written)
    program = loaded.program
    own = [
        test
        for test in program.tests
        if test.pack == "sample" and test.name.removesuffix("_without") not in refused
    ]
    verdicts = {verdict.test.name: verdict for verdict in run_tests(program, own)}
    faults = [str(verdict.failure) for verdict in verdicts.values() if verdict.failure]
    for case in cases:
        without, given = (verdicts[id_].transcript for id_ in (f"{case.id}_without", case.id))
        if without[0] == given[0] and case.field not in PROSE:
            faults.append(f"{case.where}: `{case.field}` is not described")
        if without[1:] == given[1:]:
            faults.append(f"{case.where}: `{case.field}` does nothing")
    assert not faults, "\n".join(faults)


def test_the_table_has_every_field():
    kinds = {kind.name: kind for kind in loading.load(["effect-kit"]).runnable().kinds}
    tables = {
        "Save Effect": EFFECT,
        "Reaction": REACTION,
        "Traits Tag": TAG,
        "Condition": CONDITION,
    }
    for names, table in tables.items():
        fields = {field.name for name in names.split() for field in kinds[name].own_fields}
        assert fields - {"name", "description"} == set(table)


LOT = "one_of: [{harm: 1}, {heal: 1}]"


@pytest.mark.parametrize(
    ("beside", "part"),
    [
        ("affects: enemies", LOT),
        ("area: 5", LOT),
        ("dc: 10", LOT),
        ("affects: enemies", "zone: {name: fog}"),
        ("affects: enemies", "then: {harm: 1}"),
    ],
)
def test_a_part_that_would_ignore_whom_an_effect_reaches_is_refused(beside, part, make_pack):
    content = (
        f"conditions:\n  bare: {{name: Bare, each_turn: {{{beside}, {part}}}}}\n"
        f"  each: {{name: Each, each_turn: {{{beside}, also: {{{part}}}}}}}\n"
    )
    loaded = loading.load([make_pack({"lots.yaml": content}, requires=["effect-kit"])])
    (error,) = (found for found in diagnose(loaded, compile_all=False) if found.is_error)
    assert "under `also`" in error.message
    assert error.span.start < content.index("  each:")
