"""Small games with a secret, and the figures that were worked out for them by hand."""

import json
from fractions import Fraction
from operator import attrgetter

import pytest

import rulekeep as api
from rulekeep.play.explaining import WITHHELD
from rulekeep.play.knowledge.minds import LOST, TOO_MANY

PLAYERS = "players: {ann: {}, bob: {}}\n"
RULES = """
kind Player in players:
    changing hand: list of int
    nick: text = "you"
    plural: text = "{nick}s"
state deck: list of int = []
state killer: int = 0

question hit() -> bool:
    option true as "Hit":
        preview "Bust": draw(deck) > 26
        preview "Six": roll d6 == 6
    option false as "Stand"
question accuse(p: Player) -> int:
    for n in 1..3:
        option n:
            preview "Right": killer == n
question look(p: Player, card: int) -> bool:
    option true
question higher() -> bool:
    default true

rule campaign() -> bool:
    killer = pick(1..3)
    go finale()
rule finale() -> bool = ask accuse(players.ann) == killer
rule long_game() -> bool:
    killer = pick(1..3)
    repeat 70 times:
        roll 10d6
    go finale()
rule rivals_hand() -> bool:
    killer = pick(1..3)
    ask look(players.bob, killer)
    go finale()
rule shown_sum() -> bool:
    killer = pick(1..3)
    let total = killer + pick(1..3)
    say "{total}"
    go finale()
rule behind_screen() -> bool:
    secretly:
        killer = roll 2d3kh1
    go finale()

kind Box:
    changing inside: int
    label: int
kind Chest extends Box
rule boxed() -> bool:
    deck = shuffle(1..3)
    let box = new Box(inside: draw(deck), label: draw(deck))
    killer = box.inside
    say "{box.label}"
    go finale()
rule told_by_kind() -> bool:
    let boxes = [new Box(inside: 1, label: 0), new Box(inside: 2, label: 0)]
    boxes = shuffle(boxes + [new Chest(inside: 3, label: 0)])
    killer = boxes[2].inside
    say "{3 if boxes[1] is Chest else boxes[1].inside}"
    go finale()
rule gauged() -> bool:
    deck = shuffle(1..3)
    killer = deck[2]
    show gauge("", deck[1], 3, 0)
    go finale()
question bid(p: Player, most: int) -> int:
    number from 1 to most
rule bidding() -> bool:
    killer = pick(1..3)
    ask bid(players.bob, killer)
    go finale()

rule exploding() -> bool:
    secretly:
        killer = min(roll d4!, 4)
    go finale()

rule top_card() -> bool:
    deck = shuffle(1..52)
    go hitting()
rule hitting() -> bool:
    if ask hit():
        let card = draw(deck)
        say "{card}"
        go hitting()
    return true
rule sorted_hand() -> bool:
    deck = shuffle(1..52)
    let hand = draw(deck, 5)
    say "{sorted(hand)}"
    return ask hit() == (draw(deck) > 26)
rule peeked() -> bool:
    deck = shuffle(1..4)
    say "{deck[1]}"
    go finale()
rule hands() -> bool:
    deck = shuffle(1..52)
    ask hit()
    let card = draw(deck)
    say "{card}"
    go hands()
rule high_low(cards: int) -> bool:
    deck = shuffle(1..cards)
    let card = draw(deck)
    say "{card}"
    return ask higher() == (draw(deck) > card)

## The trap is armed.
rule armed():
    say "Click."
## The trap is a dud.
rule dud():
    say "Click."
## The door is plain to see.
rule door():
    say "A door."
rule trap() -> bool:
    killer = pick(1..2)
    door()
    if killer == 1:
        armed()
    else:
        dud()
    go finale()
rule spent_trap() -> bool:
    if pick(1..2) == 1:
        armed()
    else:
        say "Click."
    return ask higher() and ask higher()

question bet(p: Player) -> bool:
    default false
policy tight:
    answer bet = killer == 3
policy loose:
    answer bet = killer == 1
rule betting() -> bool:
    killer = pick(1..3)
    ask bet(players.bob)
    go finale()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    files = {"pack.yaml": "name: g\nversion: 1.0.0\n", "g.rules": RULES, "p.yaml": PLAYERS}
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def rules(folder):
    return api.load(folder)


def chance(game, id_):
    return game.previews(id_)[0].chances.get("true", 0)


def test_a_preview_counts_the_cards_that_were_shown_and_no_others(rules):
    game, shown = rules.play("top_card()", seed=1), []
    for _ in range(6):
        expected = Fraction(26 - sum(card > 26 for card in shown), 52 - len(shown))
        assert chance(game, "true") == expected == game.odds("deck[2] > 26").result["true"]
        game.answer("true")
        shown.append(int(game.events[0].text))
        game = rules.resume(game.save())
    game.answer("true")
    game.previews("true")
    game.undo()
    assert chance(game, "true") == Fraction(26 - sum(card > 26 for card in shown), 46)


@pytest.mark.parametrize("start", ["campaign()", "long_game()"])
def test_a_secret_outlives_checkpoints_and_saves(rules, start):
    game = rules.play(start, seed=1)
    hint = game.hint()
    assert all(abs(each - 1 / 3) < 0.04 for each in hint.values())
    for _ in range(2):
        game = rules.resume(game.save())
        assert game.hint() == hint and chance(game, "1") == Fraction(1, 3)


@pytest.mark.parametrize(
    ("start", "seats"), [("long_game()", {}), ("rivals_hand()", {"players.bob": "first"})]
)
def test_search_guesses_no_better_than_chance(rules, start, seats):
    wins = rules.simulate(start, 30, policy="search", seats=seats, seed=1).result.get("true", 0)
    assert 3 < wins < 18


def bets(rules):
    """By the secret, a game in which Bob has bet only if it is 3."""
    games = (rules.play("betting()", seed=seed, seats={"bob": "tight"}) for seed in range(9))
    return {game.value("killer"): game for game in games}


def test_previews_odds_and_hints_read_a_fixed_rival_alike(rules):
    half = Fraction(1, 2)
    for secret, expected in [("1", [half, half, 0]), ("2", [half, half, 0]), ("3", [0, 0, 1])]:
        game = bets(rules)[secret]
        assert [chance(game, id_) for id_ in "123"] == expected
        assert game.odds("killer == 3").result.get("true", 0) == expected[2]
        assert list(game.hint().values()) == pytest.approx(expected, abs=0.04)


def test_a_rival_that_was_not_the_policy_that_it_is_now_gives_nothing_away(rules):
    game = rules.resume(bets(rules)["3"].save().replace("=tight", "=loose"))
    assert [chance(game, id_) for id_ in "123"] == [1, 0, 0] == list(game.hint().values())


def test_one_mind_knows_what_any_of_its_participants_was_shown(rules):
    assert rules.simulate("rivals_hand()", 8, policy="search", seed=1).result == {"true": 8}


def test_a_save_does_not_grow_with_decks_that_are_done_with(rules):
    game = rules.play("hands()", seed=1)
    for _ in range(30):
        assert chance(game, "true") == Fraction(1, 2)
        game.answer("true")
    assert len(json.loads(game.save())["past"]["moves"]) < 60
    game.undo()
    assert chance(rules.resume(game.save()), "true") == chance(game, "true") == Fraction(1, 2)


@pytest.mark.parametrize("is_large", [False, True])
def test_what_can_be_deduced_counts(rules, monkeypatch, is_large):
    if is_large:  # It is then followed with its own code, in which no lot is left undrawn.
        monkeypatch.setattr("rulekeep.play.knowledge.knowledge.module_for", attrgetter("module"))
    for seed in range(5):
        game = rules.play("shown_sum()", seed=seed)
        fitting = [n for n in (1, 2, 3) if 1 <= int(game.events[0].text) - n <= 3]
        for n in (1, 2, 3):
            assert chance(game, str(n)) == Fraction(n in fitting, len(fitting))


@pytest.mark.parametrize("start", ["boxed()", "told_by_kind()", "gauged()"])
def test_what_is_shown_by_way_of_a_record_or_a_gauge_counts(rules, start):
    game = rules.play(start, seed=1)
    shown = int(game.events[0].text.partition("/")[0])
    for n in (1, 2, 3):
        assert chance(game, str(n)) == Fraction(n != shown, 2)


def test_a_number_that_a_rival_types_is_one_by_lot_among_those_allowed(rules):
    game = rules.play("bidding()", seed=1, seats={"bob": "first"})
    game = rules.resume(game.save().replace("=first", "=random"))
    assert [chance(game, id_) * 11 for id_ in "123"] == [6, 3, 2]


def test_a_roll_behind_the_screen_is_secret(rules):
    game = rules.play("behind_screen()", seed=1)
    assert [chance(game, id_) * 9 for id_ in "123"] == [1, 3, 5]


def test_a_secret_with_endless_ways_has_a_sentence(rules):
    assert rules.play("exploding()", seed=1).previews("1")[0].doubt == TOO_MANY


def test_with_too_many_worlds_a_preview_has_a_sentence_and_a_hint_is_sampled(rules):
    game = rules.play("sorted_hand()", seed=1)
    bust, six = game.previews("true")
    assert (bust.doubt, bust.chances, six.chances["true"]) == (TOO_MANY, {}, Fraction(1, 6))
    high = sum(int(card) > 26 for card in game.events[0].text.split(","))
    assert abs(game.hint()["true"] - (26 - high) / 47) < 0.04


@pytest.mark.slow
def test_a_hint_deals_a_large_deck_again(rules):
    game = rules.play("high_low(3000)", seed=1)
    estimate = game._game.hint().estimates["true"]
    truth = (3000 - int(game.events[0].text)) / 2999
    assert abs(estimate.mean - truth) <= estimate.margin < 0.07


def test_why_does_not_say_which_rule_a_secret_chose(rules):
    for seed in range(3):
        reasons = rules.play("trap()", seed=seed)._game.why()
        told = [(reason.example, reason.text) for reason in reasons]
        assert told == [("A door.", "The door is plain to see."), ("Click.", WITHHELD)]


def test_why_keeps_a_secret_that_no_longer_matters_after_an_undo(rules):
    for seed in range(3):
        game = rules.play("spent_trap()", seed=seed)
        before = game._game.why()
        game.answer(True)
        assert game.undo() and game._game.why() == before
        assert [reason.text for reason in before] == [WITHHELD]


def test_a_save_that_does_not_say_what_was_seen_gives_no_figure(rules):
    document = json.loads(rules.play("top_card()", seed=1).save())
    del document["past"]
    save = json.dumps(document)
    for _ in range(2):
        game = rules.resume(save)
        bust, six = game.previews("true")
        assert (bust.doubt, bust.chances, six.chances["true"]) == (LOST, {}, Fraction(1, 6))
        for figure in (game.hint, lambda game=game: game.odds("deck[1]")):
            with pytest.raises(api.Error, match="does not say what you had seen"):
                figure()
        save = game.save()


@pytest.mark.parametrize(
    ("start", "expression", "value"),
    [
        ("campaign()", "finale()", "1/3"),
        ("behind_screen()", "finale()", "5/9"),
        ("high_low(3)", "ask higher() == (deck[1] > deck[2])", "1/2"),
        ("peeked()", "ask higher() == (deck[1] > 2)", "1"),
        ("peeked()", "ask higher() == (deck[2] > deck[3])", "1/2"),
    ],
)
def test_solve_knows_just_what_a_save_has_shown(
    folder, rules, rulekeep, tmp_path, start, expression, value
):
    (save := tmp_path / "s.json").write_text(rules.play(start, seed=1).save())
    found = rulekeep("solve", expression, "--from", save, "-p", folder, "--json")
    assert json.loads(found.stdout)["value"] == value


@pytest.mark.slow
def test_search_from_a_save_does_not_know_its_secret(folder, rules, rulekeep, tmp_path):
    (save := tmp_path / "s.json").write_text(rules.play(seed=1).save())
    asked = "finale()", "--from", save, "-p", folder, "--policy", "search", "--runs", 30
    found = rulekeep("sim", *asked, "--seed", 1, "--jobs", 1, "--engine", "python", "--json")
    assert 3 < json.loads(found.stdout)["result"]["true"] < 18


def test_what_the_status_line_shows_has_been_seen(make_pack):
    status = 'command status:\n    say "Odd" if killer mod 2 == 1 else "Even"\n'
    rules = api.load(make_pack({"g.rules": RULES + status, "p.yaml": PLAYERS}))
    games = [rules.play(seed=seed) for seed in range(6)]
    found = {game.view("status")[0].text: chance(game, "2") for game in games}
    assert found == {"Odd": 0, "Even": 1}
