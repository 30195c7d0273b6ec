"""Several people in one game, with saves, their own dice and rules that fail."""

import json

import pytest

import rulekeep as api
from rulekeep.hosts.web.bridge import PageHost
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.setup import Setup

RULES = """
kind Player in players:
    name: text

question go_on(who: Player) -> bool:
    default true

policy mute:
    answer other = true

question other(who: Player) -> bool:
    default true

rule campaign() -> int:
    for who in players:
        let wish = ask go_on(who)
        secretly to who:
            say "A word for {who}."
        for line in 1..25:
            say "{who} says {line}."
        let face = roll d6
        say "{who} has {6 / (face.total - 1) rounded down}."
    go ending()

rule ending() -> int:
    let face = roll d4
    return count([who for who in players where ask other(who)])
"""


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "pack.yaml").write_text("name: shared\nversion: 1.0.0\nrivals: players\n")
    (tmp_path / "players.yaml").write_text("players: {ann: {name: Ann}, bob: {name: Bob}}\n")
    (tmp_path / "game.rules").write_text(RULES)
    return tmp_path


@pytest.fixture
def page(pack):
    host = PageHost(Rulebook.load(Setup([str(pack)])))

    def asking(*request):
        reply = json.loads(host.handle(json.dumps(request)))
        return reply.get("value", reply)

    asking("begin", "5")
    asking("hand_over")
    return asking


def test_a_save_keeps_what_each_person_has_yet_to_be_shown(pack):
    rules = api.load(pack)
    game = rules.play(seed=5)
    game.answer(True)
    game.answer(True)
    resumed = rules.resume(rules.resume(game.save()).save())
    ann, bob = ([event.text for event in resumed.events_for(seat)] for seat in ("ann", "bob"))
    assert ann == [event.text for event in game.events_for("ann")]
    assert ann[0] == "A word for Ann."
    assert "A word for Bob." in bob
    assert not [line for line in bob if "Ann" in line]


def test_a_renamed_rival_is_still_shown_their_secrets(pack):
    game = api.load(pack).play(seed=5)
    game.answer(True)
    game.answer(True)
    with (pack / "pack.yaml").open("a") as manifest:
        manifest.write("renamed: {players.bob: players.rob}\n")
    (pack / "players.yaml").write_text("players: {ann: {name: Ann}, rob: {name: Bob}}\n")
    resumed = api.load(pack).resume(game.save())
    assert "A word for Bob." in [event.text for event in resumed.events_for("rob")]


def test_own_dice_lose_nothing_of_the_story(page):
    page("own_dice", True)
    for request in [("answer", "true"), ("answer", "2"), ("hand_over",), ("answer", "true")]:
        page(*request)
    page("answer", "3")
    page("answer", "4")
    [passage] = page("hand_over")["passages"]
    assert [event["text"] for event in passage["events"]].count("Bob says 1.") == 1


def test_auto_at_a_die_does_not_answer_for_the_next_person(page):
    page("own_dice", True)
    page("answer", "true")
    after = page("auto")
    assert (after["answers"], after["handover"]) == (1, "Bob")


def test_a_die_that_makes_a_rule_fail_is_asked_for_again(page):
    page("own_dice", True)
    page("answer", "true")
    assert "divided by 0" in page("answer", "1")["refusal"]
    assert page("answer", "2")["handover"] == "Bob"


def test_a_bot_that_cannot_answer_does_not_keep_the_seat(page):
    assert "has no answer" in page("seat", "ann=mute")["refusal"]
    assert [seat["player"] for seat in page("standing")["seats"]] == ["person", "person"]


@pytest.mark.parametrize(
    ("type_", "menu", "told", "answers"),
    [
        ("text", "text up to 9", "true", ["fish", "fowl"]),
        ("int", "number from 0", "word > 8", [9, 40]),
    ],
)
def test_a_sealed_answer_with_endless_choices_stays_secret(pack, type_, menu, told, answers):
    (pack / "game.rules").write_text(f"""
kind Player in players:
    name: text
question secret(who: Player) -> {type_}:
    {menu}
state kept: list of {type_} = []
question guess(who: Player) -> bool:
    option true:
        preview "Right": kept == [{json.dumps(answers[0])}]
    option false
rule campaign() -> bool:
    secretly:
        let word = ask secret(players.bob)
    kept = [word]
    say "It is {{{told}}}."
    return (ask guess(players.ann)) == (kept == [{json.dumps(answers[0])}])
""")
    rules, hints = api.load(pack), []
    for answer in answers:
        game = rules.play(seed=1)
        game.answer(answer)
        [preview] = game.previews("true")
        assert "what you have not seen" in preview.doubt
        hints.append(game.hint())
    assert hints[0] == hints[1]


@pytest.mark.parametrize(
    ("where", "unseen"),
    [
        ("secretly", "roll d6"),
        ("secretly", "pick(1..6)"),
        ("secretly", "ask other(players.bob)"),
        ("if turn > 0", "pick(1..6)"),
    ],
)
def test_back_and_again_do_not_tell_whether_something_happened_unseen(pack, where, unseen):
    (pack / "game.rules").write_text(
        RULES[: RULES.index("rule campaign")]
        + f"""
rule campaign():
    let trap = pick([true, false])
    for turn in 1..3:
        let first = ask go_on(players.ann)
        {where}:
            if trap:
                let luck = {unseen}
        let second = ask other(players.ann)
        let face = roll d6
"""
    )
    host, traps = PageHost(Rulebook.load(Setup([str(pack)]))), set()
    for seed in range(4):
        traps.add(json.loads(host.begin(str(seed))["save"])["tail"][0]["face"])
        host.seat("bob=usual")
        inside = host.answer("true")
        assert (inside["canGoBack"], inside["again"]) == (True, [])
        assert host.back()["question"]["id"] == "go_on"
        host.answer("true")
        assert host.answer("false")["again"] == ["Yes", "No"]
        assert host.again()["question"]["id"] == "go_on"
    assert traps == {1, 2}


@pytest.mark.parametrize("holders", [["ann"], ["bob"], ["ann", "bob"]])
def test_a_notice_does_not_tell_who_held_what_is_gone(pack, holders):
    (pack / "goods.yaml").write_text("goods: {tea: {name: tea}, silk: {name: silk}}\n")
    (pack / "game.rules").write_text(
        RULES[: RULES.index("rule campaign")]
        + f"""
kind Good in goods:
    name: text

extend kind Player:
    changing hand: list of Good
    changing held: int = 0

rule campaign():
    secretly:
        for who in [{", ".join(f"players.{name}" for name in holders)}]:
            who.hand = goods
    go trade()

rule trade():
    for who in players:
        who.held = count(who.hand)
    let wish = ask go_on(players.ann)
"""
    )
    save = api.load(pack).play(seed=1).save()
    (pack / "goods.yaml").write_text("goods: {tea: {name: tea}}\n")
    assert list(api.load(pack).resume(save).notices) == [
        "The game has changed since this was saved, and is not quite as you left it.",
        "This is no longer in the game, and is left out: silk.",
    ]


def test_the_list_of_saves_is_told_not_to_count_answers_that_may_be_hidden(page):
    assert page("seat", "bob=usual")["caption"]["hasSecrets"] is True


TRAITOR = """
extend kind Player:
    changing is_traitor: bool = false

kind Dagger:
    name: text
    changing edge: int = 0

state daggers: list of Dagger = []

rule campaign():
    secretly:
        players.bob.is_traitor = true
        daggers = [new Dagger(name: "Bob's dagger", edge: 2)]
    go day()

rule day():
    let wish = ask go_on(players.ann)
"""


def told_after(pack, rules, edits):
    """What is said of a save of these rules, once they have been edited."""
    (pack / "game.rules").write_text(rules := RULES[: RULES.index("rule campaign")] + rules)
    save = api.load(pack).play(seed=1).save()
    for old, new in edits.items():
        rules = rules.replace(old, new)
    (pack / "game.rules").write_text(rules)
    try:
        return " ".join(api.load(pack).resume(save).notices)
    except api.BadSave as refusal:
        return str(refusal)


@pytest.mark.parametrize(
    ("edits", "told"),
    [
        ({"is_traitor": "is_spy"}, "is left out: is traitor."),
        ({"changing is_t": "is_t", "players.bob.is_traitor = true": ""}, "left out: is traitor."),
        ({"edge": "point"}, "is left out: edge."),
        ({"is_traitor": "is_spy", "go_on": "wait"}, "is left out: is traitor."),
        ({"bool = false": "int = 0", "or = true": "or = 1"}, ": is traitor cannot be read"),
        ({"bool = false": "bool = true"}, "is not quite as you left it."),
    ],
)
def test_a_notice_about_a_field_does_not_tell_whose_it_is(pack, edits, told):
    notices = told_after(pack, TRAITOR, edits)
    assert told in notices
    assert "Bob" not in notices and "Ann" not in notices


def test_seats_with_no_secrets_are_told_whose_field_is_gone(pack):
    rules = TRAITOR.replace("secretly", "for once in 1..1")
    assert "Bob (is traitor)" in told_after(pack, rules, {"is_traitor": "is_spy"})
