"""`--from` deals again what the save's player has not seen, wherever the state keeps it."""

import json

import pytest

GAME = """
    tuple Pair(a: int, b: int)
    kind Card in cards:
        rank: int
        changing mark: int = 0
    kind Player in players:
        changing hand: list of int = []
        changing best: optional Card
    state top: optional int
    state deck: list of int = []
    state hand: list of int = []
    state pile: list of Card = []
    state pair: Pair = Pair(0, 0)
    state pairs: list of Pair = []
    state hands: list of list of int = []
    state held: map of Player to list of int = {}
    state band: list of Player = []
    question wait(who: Player) -> bool:
        default true
    question guess() -> int:
        number from 0 to 9
        default 0
    rule campaign() -> bool:
        deck = shuffle(1..4)
        DEAL
        return ask wait(players.ann)
"""
DATA = """
    cards: {a: {rank: 1}, b: {rank: 2}, c: {rank: 2}, e: {rank: 3}}
    players: {ann: {}, bob: {}}
"""


def files(deal):
    return {"a.rules": GAME.replace("DEAL", deal.replace("; ", "\n        ")), "a.yaml": DATA}


@pytest.fixture
def saved(make_pack, rulekeep, tmp_path):
    def save(deal, *options):
        path = tmp_path / "s.json"
        rulekeep("play", "-p", make_pack(files(deal)), "--save", path, *options, input="")
        return "--from", path

    return save


@pytest.mark.parametrize(
    ("deal", "secret", "chance"),
    [
        ("pile = shuffle(cards)", "pile[1].rank", "1/2"),
        (
            "pile = shuffle(cards); players.ann.best = draw(pile)",
            "certain(players.ann.best).rank + pile[1].rank",
            "1/3",
        ),
        ("pick(cards).mark = 1", "sum(card.mark * card.rank for card in cards)", "1/2"),
        ("players.bob.hand = draw(deck, 2)", "sum(players.bob.hand + deck) - 5", "1"),
        ("hand = draw(deck, 2)", "sum(hand)", "1/3"),
        ("hand = sorted(draw(deck, 2))", "hand[1]", "1/2"),
        ("hand = [9, draw(deck), 9]; deck = reversed(deck)", "hand[2] + deck[1]", "1/3"),
        ("top = first(deck)", "certain(top) - deck[1]", "1"),
        ("pair = Pair(draw(deck), draw(deck))", "pair.a + pair.b", "1/3"),
        ("pairs = shuffle([Pair(1, 2), Pair(2, 1), Pair(2, 2)])", "pairs[1].a", "2/3"),
        ("pairs = [Pair(draw(deck), 1)]", "pairs[1].a + deck[1]", "1/3"),
        ("hands = [draw(deck, 2), [], draw(deck, 2)]", "sum(hands[3])", "1/3"),
        ("held[players.bob] = draw(deck, 2)", "sum(held[players.bob])", "1/3"),
        ("hand = draw(deck, 2); deck = shuffle(deck + [1])", "deck[1]", "1/2"),
        ("hand = draw(deck, 2); top = pick(hand)", "certain(top) - hand[1]", "1/2"),
    ],
)
def test_the_best_guess_is_that_of_one_who_has_not_seen(saved, rulekeep, deal, secret, chance):
    found = rulekeep("solve", f"ask guess() == {secret}", *saved(deal), "--json")
    assert json.loads(found.stdout)["value"] == chance


def test_habits_are_learnt_and_measured_on_fresh_deals(saved, rulekeep):
    save = saved("top = draw(deck); held[players.bob] = draw(deck, 2); deck = shuffle(deck + [1])")
    asked = "ask wait(players.ann) == (certain(top) + held[players.bob][1] + deck[1] < 7)"
    found = rulekeep("odds", asked, *save, "--policy", "learnt", "--json")
    # Three different cards come to 6 one time in 4; two and the new 1 are under 7 four times in 6.
    assert json.loads(found.stdout)["result"]["true"] == "13/24"


@pytest.mark.parametrize(
    ("deal", "options", "reason"),
    [
        ("band = [spawn(players.ann, hand: draw(deck, 1))]", [], "a record that play made"),
        ("pass", ["--seat", "bob=usual"], "only some of the seats"),
        ("hand = sorted(take(shuffle(1..12), 3))", [], "too many ways"),
    ],
)
def test_a_secret_that_cannot_be_dealt_again_is_not_read(saved, rulekeep, deal, options, reason):
    save = saved(deal, *options)
    assert reason in rulekeep("solve", "ask guess() == deck[1]", *save).stderr
    assert "chance 50%" in rulekeep("solve", "ask guess() == roll d2", *save).stdout


@pytest.mark.parametrize("options", [[], ["--seat", "bob=usual"]])
@pytest.mark.parametrize(
    ("old", "new", "renamed"),
    [("pile", "stock", "{pile: stock}"), ("{a:", "{z:", "{cards.a: cards.z}")],
)
def test_a_secret_is_not_read_under_a_new_name(
    saved, rulekeep, make_pack, options, old, new, renamed
):
    save = saved(deal := "pile = shuffle(cards)", *options)
    second = {name: text.replace(old, new) for name, text in files(deal).items()}
    second["pack.yaml"] = f"name: sample\nversion: 2.0.0\nrenamed: {renamed}\n"
    asked = "ask guess() == pile[1].rank".replace(old, new)
    found = rulekeep("solve", asked, *save, "-p", make_pack(second, "second"))
    assert "cannot be played fairly" in found.stderr
