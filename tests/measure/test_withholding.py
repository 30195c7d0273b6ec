"""What becomes of a game when `worth` takes an entry away, and when it refuses to."""

import pytest
from appraising import worths

import rulekeep as api


@pytest.mark.slow
def test_a_tag_that_is_taken_away_does_not_open_what_it_narrowed(make_pack):
    content = """
        tags: {undead: {name: undead}, holy: {name: holy}, rare: {name: rare}}
        markups: {dear: {name: Dear, percent: 100, with: [rare]}}
        patch:
          - {at: heroes.anvil.tags, append: {name: B, against: [undead], modifiers: {rolls: 1}}}
          - {at: heroes.anvil.reactions, append: {when: is_harmed, with: [holy], harm: 1}}
          - {at: heroes.moth.resists, set: [rare]}
    """
    rules = """
        rule probe() -> int:
            take_harm(heroes.anvil, 1, Cause(heroes.moth, none, []))
            let bonus = condition_bonus(heroes.anvil, figures.rolls, heroes.moth)
            return bonus + heroes.moth.trauma + marked_up(10)
    """
    mod = make_pack({"a.yaml": content, "a.rules": rules}, requires=["smash-and-flash"])
    found = worths(api.load(mod), "probe()", runs=10)
    assert [found[f"tags.{tag}"].marginal for tag in ("undead", "holy", "rare")] == [0, 0, 0]


@pytest.mark.slow
def test_a_skill_that_is_taken_away_does_not_open_every_pool(make_pack):
    content = """
        skills: {song: {based_on: arcana, name: Song}}
        patch: [{at: heroes.lyra.each_turn, set: {ep: -1, ep_for: [song]}}]
    """
    rules = """
        rule probe() -> int:
            begin_conditions_turn(heroes.lyra)
            return heroes.lyra.pools.arcana
    """
    mod = make_pack({"a.yaml": content, "a.rules": rules}, requires=["heros-gambit"])
    assert worths(api.load(mod), "probe()", runs=10)["skills.song"].marginal == 0


@pytest.mark.slow
def test_a_defence_that_is_taken_away_does_not_open_its_whole_category(make_pack):
    content = """
        defences: {duck: {based_on: dodge, name: Duck}}
        patch:
          - {at: threats.bonds.only, set: [duck]}
          - {at: creatures.filch.each_turn, set: {against: bonds, dc: 12, harm: 1}}
    """
    rules = """
        rule probe() -> int:
            begin_conditions_turn(creatures.filch)
            return creatures.filch.hp
    """
    mod = make_pack({"a.yaml": content, "a.rules": rules}, requires=["tales-and-tails"])
    assert "defences.duck" not in worths(api.load(mod), "probe()", runs=10)


@pytest.mark.slow
def test_what_asks_for_an_entry_cannot_be_had_without_it(make_pack):
    content = """
        items: {rope: {name: Rope}}
        gear: {ring: {name: Ring}}
        conditions: {fury: {name: Fury, most_stacks: 3}}
        counters: {favours: {value: 2}}
        flags: {known: {raised: true}}
        trials:
          climb: {spend: {items: [rope], hours: 1}}
          pawn: {spend: {gear: ring}}
          rage: {spend: {stacks: {fury: 1}}}
          beg: {spend: {counters: {favours: 1}}}
        quests:
          errand: {name: Errand, needs: [known], scenes: {only: {text: Done., ending: success}}}
    """
    rules = """
        kind Trial in trials:
            spend: Expense
        rule probe() -> int:
            stow(items.rope)
            stash += [gear.ring]
            for hero in party: inflict(conditions.fury, hero, hero)
            let open = [each for each in trials where shortfall(each.spend, none) == ""]
            return count(open) + count(posted_quests())
    """
    mod = make_pack({"a.yaml": content, "a.rules": rules}, requires=["heros-gambit"])
    found = worths(api.load(mod), "probe()", runs=10)
    asked = "items.rope", "gear.ring", "conditions.fury", "counters.favours", "flags.known"
    assert {path: found[path].marginal for path in asked} == dict.fromkeys(asked, 1)


DOORS = """
    kind Key in tokens
    kind Door in doors:
        key: Key
        others: list of Key
    state ring: list of Key = [tokens.iron, tokens.gold]
    rule opened() -> int:
        return count([it for it in doors where all(key in ring for key in it.others + [it.key])])
"""


@pytest.mark.parametrize("demands", ["Door", "[Door.key, Door.others]"])
def test_a_pack_says_which_of_its_fields_ask_for_entries(demands, make_pack):
    content = (
        "{tokens: {iron: {}, gold: {}}, doors: {a: {key: iron}, b: {key: iron, others: [gold]}}}"
    )
    manifest = f"{{name: sample, version: 1.0.0, demands: {demands}}}"
    game = api.load(make_pack({"pack.yaml": manifest, "a.rules": DOORS, "a.yaml": content}))
    found = worths(game, "opened()", runs=10)
    assert (found["tokens.iron"].marginal, found["tokens.gold"].marginal) == (2, 1)


SHOP = """
    kind Key in tokens
    kind Bundle:
        items: list of Key
        main: optional Key
        extra: optional Bundle
    kind Deal in deals:
        cost: Bundle
        gift: Bundle
    setting fee: list of Key = [tokens.iron]
    rule has(items: list of Key) -> int = 1 if all(each in tokens for each in items) else 0
"""


@pytest.mark.parametrize(
    ("demands", "expression"),
    [
        ("Deal.cost", "has(deals.a.cost.items)"),
        ("Deal", "has(certain(deals.a.cost.extra).items)"),
        ("Deal.cost", "has([certain(deals.a.cost.main)])"),
        ("Deal.cost", "count(deals.a.gift.items)"),
        ("fee", "has(fee)"),
    ],
)
def test_a_setting_or_a_record_inside_a_field_can_ask_too(demands, expression, make_pack):
    content = """
        tokens: {iron: {}}
        deals:
          a: {cost: {items: [iron], main: iron, extra: {items: [iron]}}, gift: {items: [iron]}}
    """
    manifest = f"{{name: sample, version: 1.0.0, demands: {demands}}}"
    files = {"a.rules": SHOP, "b.rules": f"rule probe() -> int = {expression}", "a.yaml": content}
    game = api.load(make_pack({"pack.yaml": manifest, **files}))
    assert worths(game, "probe()", runs=10)["tokens.iron"].marginal == 1


@pytest.mark.parametrize(
    ("field", "given", "test"),
    [
        ("held: int = 3", "{}", "held > 0"),
        ("held: int", "{held: 3}", "held > 0"),
        ("held: int = start", "{}", "held > 0"),
        ("held: bool", "{held: true}", "held"),
    ],
)
def test_there_is_no_stock_of_what_is_taken_away(field, given, test, make_pack):
    rules = f"""
        kind Stock in stocks:
            start: int = 3
            changing {field}
        setting fee: Stock = stocks.gold
        rule paid() -> bool = fee.{test}
    """
    manifest = "{name: sample, version: 1.0.0, demands: fee}"
    files = {"pack.yaml": manifest, "a.rules": rules, "a.yaml": f"stocks: {{gold: {given}}}"}
    assert worths(api.load(make_pack(files)), "paid()", runs=10)["stocks.gold"].marginal == 1


@pytest.mark.parametrize(
    ("demands", "words"), [("Dor", "`Dor`"), ("Door.kee", "called `kee`"), ("Toll", "is a tuple")]
)
def test_a_demand_that_names_nothing_is_reported(demands, words, make_pack):
    manifest = f"{{name: sample, version: 1.0.0, demands: {demands}}}"
    rules = "kind Door:\n    key: int\ntuple Toll(coin: int, days: int)"
    pack = make_pack({"pack.yaml": manifest, "a.rules": rules})
    [mistake] = [found for found in api.check(pack) if found.severity == "error"]
    assert words in mistake.message


@pytest.mark.slow
def test_an_encounter_is_not_handed_to_the_whole_party_when_its_hero_is_taken_away(make_pack):
    content = """
        heroes: {bran: {based_on: arden, name: Bran}}
        encounters: {duel: {heroes: [bran], monsters: [wolf]}}
        patch: [{at: settings.companions, append: bran}]
    """
    rules = """
        rule probe() -> int:
            for each in encounters where each.id == "duel":
                begin_fight(each)
            return count(allies)
    """
    mod = make_pack({"a.yaml": content, "a.rules": rules}, requires=["heros-gambit"])
    assert dict(api.load(mod).worth("probe()", runs=10).untried)["heroes.bran"] == (
        "without it `encounters.duel.heroes` is empty, which may mean something else to the rules"
    )


GATES = """
    kind Guest in guests
    kind Gate in gates:
        only: list of Guest
        tolls: map of Guest to int
        changing visits: int = 0
    setting invited: list of Guest = [guests.bob]
    rule let_in() -> int:
        let gate = spawn(gates.north)
        return count([each for each in guests where {}])
"""


@pytest.mark.parametrize(
    ("test", "refused", "emptied"),
    [
        ("gate.only == [] or each in gate.only", "guests.ann", "gates.north.only"),
        ("each in gate.only or not count(gate.only) > 0", "guests.ann", "gates.north.only"),
        ("gate.tolls == {} or each in gate.tolls", "guests.ann", "gates.north.tolls"),
        ("each in (invited if invited != [] else guests)", "guests.bob", "invited"),
        ("count(gate.only) < 1 or each in gate.only", "guests.ann", "gates.north.only"),
        ("0 == count(gate.only) or each in gate.only", "guests.ann", "gates.north.only"),
        ("gate.only != [] and each in gate.only", None, None),
        ("count(gate.only) == 1", None, None),
    ],
)
def test_it_refuses_to_empty_a_list_only_if_that_means_something(test, refused, emptied, make_pack):
    content = """
        guests: {ann: {}, bob: {}, cy: {}}
        gates: {north: {only: [ann], tolls: {ann: 1}}, south: {only: [ann]}}
    """
    base = make_pack({"a.rules": GATES.format(test), "a.yaml": content})
    found = api.load(base).worth("let_in()", runs=10, policy="first")
    reasons = {path: why for path, why in dict(found.untried).items() if "guests" in path}
    words = f"without it `{emptied}` is empty, which may mean something else to the rules"
    assert reasons == ({refused: words} if refused else {})


FOES = """
    kind Trick in tricks:
        harm: int
    kind Boon in boons:
        size: int
    kind Foe:
        knows: list of Trick
    kind Den in dens:
        foe: Foe
        changing visits: int = 0
    question trick(among: list of Trick) -> Trick:
        for each in among:
            option each
    rule turn(foe: Foe) -> int:
        let harm = 0
        {}
        return harm
    rule probe(den: Den) -> int = turn(den.foe) + sum(each.size for each in boons)
    rule lair() -> int = probe(dens.lair)
    rule nest() -> int = probe(dens.nest)
"""
ANY_IF_NONE = "harm = pick(tricks if foe.knows == [] else foe.knows).harm"


@pytest.fixture
def foes(make_pack):
    content = """
        tricks: {bite: {harm: 3}, claw: {harm: 3}}
        boons: {luck: {size: 2}}
        dens: {lair: {foe: {knows: [bite]}}, nest: {foe: {}}}
    """

    def appraise(lines, expression="lair()"):
        rules = FOES.format("\n        ".join(lines))
        game = api.load(make_pack({"a.rules": rules, "a.yaml": content}))
        found = game.worth(expression, runs=10, policy="first")
        return {each.path: each for each in found.entries} | dict(found.untried)

    return appraise


@pytest.mark.parametrize(
    "lines",
    [
        ["if foe.knows != []:", "    harm += pick(foe.knows).harm"],
        ["if harm == 0 and count(foe.knows) > 0:", "    harm = (ask trick(foe.knows)).harm"],
        ["if foe.knows == []:", "    return 0", "harm = pick(foe.knows).harm"],
        ["repeat 1 times:", "    if foe.knows != []:", "        harm = pick(foe.knows).harm"],
    ],
)
def test_a_list_may_be_emptied_if_its_test_only_guards_a_choice(lines, foes):
    assert foes(lines)["tricks.bite"].marginal == 3


@pytest.mark.parametrize(
    "lines",
    [
        ["if foe.knows != []:", "    return pick(foe.knows).harm", "harm = pick(tricks).harm"],
        ["let all = tricks", "if foe.knows != []:", "    all = foe.knows", "harm = pick(all).harm"],
        [
            "if foe.knows == []:",
            "    return 1",
            "if pick(1..2) > 0:",
            "    harm = count(foe.knows)",
        ],
    ],
)
def test_a_list_whose_test_does_more_than_guard_a_choice_is_not_emptied(lines, foes):
    assert "`dens.lair.foe.knows` is empty" in foes(lines)["tricks.bite"]


def test_an_emptied_list_says_nothing_of_another_record_with_its_id(foes):
    assert foes([ANY_IF_NONE], "nest()")["tricks.bite"].marginal == 0


def test_an_entry_that_is_refused_leaves_the_others_their_worth_alone(foes):
    found = foes(["harm = 9 if foe.knows == [] else 0"])
    assert "is empty" in found["tricks.bite"]
    assert found["boons.luck"].alone == 2


@pytest.mark.parametrize(
    ("expression", "is_named"),
    [
        ("size(new Den(foes: [wolf]))", True),
        ("size(new Den(foes: [wolf, foes.rat], lurkers: {}))", True),
        ("size(new Den(lurkers: {wolf: 2}))", True),
        ("size(new Den(foes: foes))", False),
        ("size(new Den())", False),
    ],
)
def test_an_entry_in_a_list_of_expr_is_named_by_it(expression, is_named, make_pack):
    rules = """
        kind Foe in foes
        kind Den:
            foes: list of Foe = [wolf]
            lurkers: map of Foe to int
        rule size(den: Den) -> int = count(den.foes) + count(den.lurkers)
    """
    game = api.load(make_pack({"a.rules": rules, "a.yaml": "foes: {wolf: {}, rat: {}}"}))
    reason = dict(game.worth(expression, runs=10).untried).get("foes.wolf")
    assert reason == ("EXPR names it" if is_named else None)
