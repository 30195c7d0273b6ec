"""Modifiers, handlers and durations apply in a stated order, whatever the files are called."""

import random

import pytest


def test_a_penalty_and_a_bonus_of_one_name_both_count(make_pack, result):
    """foundryvtt/pf2e 22727."""
    rules = """
        enum Group: stance
        value aim():
            add 2 as "Stance"
            add -1 as "Stance"
            add 30 as "Stance" group stance
            add -10 as "Stance" group stance
        """
    assert result("aim()", "-p", make_pack({"a.rules": rules})) == "21"


@pytest.mark.parametrize("seed", range(5))
def test_effects_keep_their_order_when_files_and_entries_are_shuffled(make_pack, result, seed):
    """foundryvtt/pf2e 10499."""
    declarations = [
        "event blow(changing trail: text)",
        "kind Beast in beasts",
        *(f'on blow priority {n}:\n    trail += "{n}"' for n in (1, 2, 3)),
        *(f'condition {name}:\n    on blow:\n        trail += "{name}"' for name in "abc"),
        "rule trail_left() -> text:\n    apply c to beasts.x\n    apply a to beasts.y\n"
        '    apply b to beasts.z\n    return (announce blow("")).trail',
    ]
    shuffle = random.Random(seed).sample
    files = {f"{n}.rules": one for n, one in enumerate(shuffle(declarations, len(declarations)))}
    files["a.yaml"] = "beasts:\n" + "".join(f"  {id_}:\n" for id_ in shuffle("xyz", 3))
    assert result("trail_left()", "-p", make_pack(files)) == "321abc"


def test_a_duration_can_name_whose_turn_ends_it(make_pack, result):
    """avrae 1936."""
    rules = """
        kind Fighter
        event turn_starts(who: Fighter)
        condition dazed on Fighter from Fighter:
            until turn_starts when who == source
        rule after_each_turn() -> list of bool:
            let caster = new Fighter()
            let victim = new Fighter()
            apply dazed to victim from caster
            let seen: list of bool = []
            for who in [victim, caster]:
                announce turn_starts(who)
                seen += [victim has dazed]
            return seen
        """
    assert result("after_each_turn()", "-p", make_pack({"a.rules": rules})) == "[true, false]"
