"""A language changes the words, and nothing else."""

import json

import pytest
from translator import fill, made_up

from rulekeep import load
from rulekeep.languages.language import Language, Translation
from rulekeep.runtime.phrases import Filled, Message, Phrase
from rulekeep_dsl import limits

RULES = """
    kind Beast in beasts:
        changing name: text
    kind Spell in spells:
        name: text
    journal deeds(what: text)
    state tally: int = 0

    rule next() -> int:
        tally += 1
        return tally
    rule bite(n: int):
        say plural(n, "{beasts.fire} bites {n} time.", "{beasts.fire} bites {n} times.")
    rule apples(n: int):
        say "You have {number_of(n, "apple")}."
    rule meet():
        say "{beasts.fire} casts {spells.fire} at {join(beasts, ", ", " and ")}."
    rule twice():
        let words = "First {next()}, then {next()}."
        say words
    rule by_words() -> list of text:
        let ranks = {"Fire": "known"}
        let names = sorted(beast.name for beast in beasts)
        return names + [ranks[beasts.fire.name], letters(beasts.ox.name)[1]]

    question name() -> text:
        text up to 20
        default "Kit"
    rule campaign():
        let rat = spawn(beasts.ox, name: "{beasts.ox} the second")
        log deeds(capitalised("slew {rat}"))
        say "The night falls on {rat}."
        go night(rat)
    rule night(rat: Beast):
        let typed = ask name()
        say "{typed} meets {rat}."
    command story:
        for line in deeds:
            say line.what
"""
DATA = """
    beasts: {fire: {name: Fire}, ox: {name: Ox}, ant: {name: Ant}}
    spells: {fire: {name: Fire}}
"""
POLISH = {
    ("Beast.name", "Fire"): "Ognik",
    ("Spell.name", "Fire"): "Ogień",
    "Ox": "Wół",
    "Ant": "Żuk",
    "known": "znany",
    "apple": ("jabłko", "jabłka", "jabłek"),
    "You have {number_of}.": "Masz {number_of}.",
    "{beasts_fire} bites {n} time.": ("Raz: {beasts_fire}", "{n} razy", "Aż {n} razy"),
    "{beasts_fire} casts {spells_fire} at {beasts}.": "{beasts}: {spells_fire}, {beasts_fire}",
    "First {next}, then {next_2}.": "{next_2} po {next}",
    "{beasts_ox} the second": "drugi {beasts_ox}",
    "slew {rat}": "padł {rat}",
    "The night falls on {rat}.": "Noc i {rat}.",
    "{typed} meets {rat}.": "{rat} i {typed}.",
}


@pytest.fixture
def pack(make_pack, rulekeep):
    pack = make_pack({"a.rules": RULES, "a.yaml": DATA}, requires=["quests"])
    assert rulekeep("translate", pack, "--locale", "pl").exit_code == 0
    fill(pack / "locales" / "pl.po", POLISH)
    return pack


@pytest.mark.parametrize(
    ("call", "english", "polish"),
    [
        ("bite(1)", "Fire bites 1 time.", "Raz: Ognik"),
        ("bite(22)", "Fire bites 22 times.", "22 razy"),
        ("bite(12)", "Fire bites 12 times.", "Aż 12 razy"),
        ("apples(3)", "You have 3 apples.", "Masz 3 jabłka."),
        ("apples(5)", "You have 5 apples.", "Masz 5 jabłek."),
        ("meet()", "Fire casts Fire at Fire, Ox and Ant.", "Ognik, Wół i Żuk: Ogień, Ognik"),
        ("twice()", "First 1, then 2.", "2 po 1"),
        ("by_words()", "[Ant, Fire, Ox, known, O]", "[Żuk, Ognik, Wół, znany, O]"),
    ],
)
def test_a_sentence_is_told_whole_and_rules_see_the_original(pack, rulekeep, call, english, polish):
    assert rulekeep("run", "-p", pack, call).output.strip() == english
    assert rulekeep("run", "-p", pack, "--locale", "pl-PL", call).output.strip() == polish


def test_a_result_for_a_program_is_the_same_in_each_language(pack, result):
    assert result("by_words()", "-p", pack, "--locale", "pl") == "[Ant, Fire, Ox, known, O]"


def test_a_save_is_the_same_in_each_language_and_reads_whole_in_another(pack, rulekeep, tmp_path):
    saves = [tmp_path / "en.save", tmp_path / "pl.save"]
    for save in saves:
        options = "--seed", 1, "--locale", save.stem, "--save", save
        rulekeep("play", "-p", pack, *options, input="/quit\n")
    assert saves[0].read_text() == saves[1].read_text()
    told = rulekeep("play", "--save", saves[0], "--locale", "pl", input="/story\nOx\n").output
    for line in ("Noc i drugi Wół.", "Padł drugi Wół", "drugi Wół i Ox."):
        assert line in told


@pytest.mark.parametrize("recipe", [7, {"filled": [["{a}", "", ""]]}, {"counted": ["n/0", 1, "a"]}])
def test_a_save_opens_though_a_recipe_is_damaged(pack, rulekeep, tmp_path, recipe):
    save = tmp_path / "a.save"
    rulekeep("play", "-p", pack, "--save", save, input="/quit\n")
    save.write_text(json.dumps(json.loads(save.read_text()) | {"wording": [recipe]}))
    told = rulekeep("play", "--save", save, "--locale", "pl", input="/story\n").output
    assert "Slew Ox the second" in told


def test_a_pack_in_polish_reads_as_polish_unasked(pack, make_pack, rulekeep):
    rules = """
        rule tury(n: int):
            say plural(n, "{beasts.ox}: {n} tura", "{beasts.ox}: {n} tury", "{beasts.ox}: {n} tur")
            say beasts.wlasny
    """
    manifest = "name: mod\nversion: 1.0.0\nrequires: [sample]\nlocale: pl\n"
    files = {"pack.yaml": manifest, "a.rules": rules, "a.yaml": "beasts: {wlasny: {name: Ant}}"}
    mod = make_pack(files, "mod")
    assert rulekeep("run", "-p", mod, "tury(3)").output == "Wół: 3 tury\nAnt\n"
    assert rulekeep("translate", mod, "--locale", "en").exit_code == 0
    fill(mod / "locales" / "en.po", made_up)
    told = rulekeep("run", "-p", mod, "--locale", "en", "tury(5)").output
    assert told == f"Ox: 5 {made_up('tur')}\n{made_up('Ant')}\n"


def test_a_language_that_nothing_has_is_refused(pack, rulekeep):
    ran = rulekeep("run", "-p", pack, "--locale", "de", "meet()")
    assert ran.exit_code == 2
    assert "choose `en` or `pl`" in ran.output


def test_no_rule_can_pile_phrases_up_and_no_catalogue_can_blow_one_up():
    text, message = "a", Message("({inner})")
    language = Language(translations={message.key: Translation(("{inner}" * 1_000,))})
    for depth in range(1_000):
        text = Filled(message, text)
        assert not isinstance(text, Phrase) or text.depth <= 100
        assert depth > 5 or len(language(text)) <= limits.TEXT_LENGTH


def test_a_language_with_one_plural_form_uses_it_for_every_number(pack, rulekeep):
    assert rulekeep("translate", pack, "--locale", "ja").exit_code == 0
    words = {"{beasts_fire} bites {n} time.": ("{n}回かむ",), "apple": ("りんご",)}
    fill(pack / "locales" / "ja.po", words)
    rules = load(pack, locale="ja")
    for number in (0, 1, 2, 100):
        assert rules.run(f"bite({number})").events[0].text == f"{number}回かむ"
        assert "りんご" in rules.run(f"apples({number})").events[0].text


def test_the_default_of_a_typed_answer_is_translated_and_keeps_its_id(pack):
    fill(pack / "locales" / "pl.po", {"Kit": "Kicia"})
    game = load(pack, locale="pl").play(seed=1)
    assert (game.question.default, game.question.default_label) == ("Kit", "Kicia")
    game.answer(game.suggest())
    assert game.events[-1].text == "drugi Wół i Kicia."


def test_a_save_keeps_apart_the_same_words_that_are_told_differently(make_pack, rulekeep):
    rules = """
        kind Beast in beasts:
            name: text
        kind Spell in spells:
            name: text
        question name() -> text:
            text up to 20
        rule campaign():
            let typed = ask name()
            go night(beasts.fire.name, [typed, spells.fire.name])
        rule night(beast: text, others: list of text):
            say "{beast}, {others[1]}, {others[2]}"
            ask name()
    """
    pack = make_pack({"a.rules": rules, "a.yaml": DATA})
    rulekeep("translate", pack, "--locale", "pl")
    fill(pack / "locales" / "pl.po", POLISH)
    rules = load(pack, locale="pl")
    game = rules.play()
    game.answer("Fire")
    assert rules.resume(game.save()).events[-1].text == "Ognik, Fire, Ogień"


@pytest.mark.parametrize(
    ("change", "shown", "told"),
    [
        ("beasts.fire.name = typed", "beasts.fire", "Fire"),
        ("motto = typed", "motto", "Fire"),
        ("mottoes = [typed]", "mottoes[1]", "Fire"),
        ("ranks = {typed: 1}", "[rank for rank in ranks][1]", "Fire"),
        ("beasts.fire.name = spells.fire.name", "beasts.fire", "Ogień"),
        ("pass", "beasts.fire", "Ognik"),
    ],
)
def test_a_save_keeps_a_text_that_only_looks_like_its_start(
    make_pack, rulekeep, change, shown, told
):
    rules = f"""
        kind Beast in beasts:
            changing name: text
        kind Spell in spells:
            name: text
        state motto: text = "Fire"
        state mottoes: list of text = ["Fire"]
        state ranks: map of text to int = {{"Fire": 1}}
        question name() -> text:
            text up to 20
        rule campaign():
            let typed = ask name()
            {change}
            go night()
        rule night():
            say "{{{shown}}}"
            ask name()
    """
    pack = make_pack({"a.rules": rules, "a.yaml": DATA})
    rulekeep("translate", pack, "--locale", "pl")
    fill(pack / "locales" / "pl.po", POLISH | {"Fire": "Żar"})
    game = load(pack).play()
    game.answer("Fire")
    assert load(pack, locale="pl").resume(game.save()).events[-1].text == told
