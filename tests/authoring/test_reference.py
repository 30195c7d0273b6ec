"""`rulekeep docs`: what players are shown, and that an author's text stays text."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rulekeep.authoring.reference.markdown import escaped

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def docs(rulekeep):
    def write(pack, *options):
        result = rulekeep("docs", "-p", pack, *options)
        assert result.exit_code == 0, result.output
        return result.stdout

    return write


def test_clauses_are_in_order_with_rulings_apart(docs, game):
    text = docs(game)
    assert re.findall(r"### (G-\d+)", text) == ["G-2", "G-3", "G-4", "G-10"]
    assert "**Harm.** A blow moves a foe down the track.\n\n> **Ruling:** soak comes off" in text
    assert "### G-4\n\n*See G-2.*" in text
    assert "## Conditions\n\n**Dazed.** Loses a turn. *(G-3)*\n\n> **Ruling:** even out" in text


def test_tables_hold_live_values_and_no_bookkeeping(docs, game):
    text = docs(game)
    assert "| Tier | DC |\n|---|---|\n| Basic | 10 |\n| Skilled | 15 |" in text
    assert "| Foe | Tier | Soak | Toughness | Bite |" in text
    assert "| Rat | basic | 0 | 10 | d4 |" in text
    assert "| deadly | no | Whether a blow can kill. |" in text
    assert "Keeps the books" not in text
    assert "ounted" not in text


def test_a_mod_s_data_is_applied_and_credited(docs, make_mod):
    patches = "patch: [{at: foes.orc.soak, add: 2}, {at: settings.deadly, set: true}]"
    text = docs(make_mod({"mod.yaml": f"{patches}\nfoes: {{imp: {{based_on: rat, name: Imp}}}}"}))
    assert "| Orc | skilled | 3 (mod) | 13 | d4 |" in text
    assert "| Imp | basic | 0 | 10 | d4 |" in text
    assert "| deadly | yes (mod) |" in text


def test_a_description_is_followed_by_the_values_that_a_mod_has_changed(docs, make_pack):
    rules = """
        setting most: int = 3
        private setting speech: text = "Boo"
        ## At most 3.
        rule capped(n: int) -> int = min(n, most)
    """
    make_pack({"a.rules": rules}, "base")
    text = docs(make_pack({"a.yaml": "patch: [{at: settings.most, set: 5}]"}, "mod", ["base"]))
    assert "At most 3. *With mod, Most is 5.*" in text
    assert "Boo" not in text


CHESTS = {
    "a.rules": """
        kind Find:
            text: template() = ""
            coin: int = 0
            also: list of Find
        kind Chest in chests:
            rows: map of range to Find
            locks: map of text to int
            weight: formula() -> int = 1
        setting fees: map of text to int = {"gate": 1}
        ## It takes 4 to lift it.
        rule lift() -> int = chests.oak.weight()
    """,
    "a.yaml": """
        chests:
          oak:
            weight: 4
            locks: {iron: 1}
            rows: {1: {text: Dust.}, 2+: {coin: 1, also: [{coin: 2, also: [{coin: 3}]}]}}
    """,
}


def test_a_record_is_told_with_all_that_is_written_inside_it(docs, make_pack):
    rows = "1: Dust.; 2 or more: Coin 1, Also (Coin 2, Also (Coin 3))"
    assert f"| Oak | {rows} | iron 1 | 4 |" in docs(make_pack(CHESTS))


@pytest.mark.parametrize(
    ("place", "told"),
    [
        ("chests.oak.locks.iron", "| iron 2 (mod) |"),
        ("chests.oak.rows.2+.coin", "Also (Coin 3)) (mod) |"),
        ("settings.fees.gate", "| fees | gate 2 (mod) |"),
        ("chests.oak.weight", "*With mod, Weight of Oak is 5.*"),
    ],
)
def test_a_mod_is_credited_with_a_change_inside_a_value_or_to_a_formula(
    docs, make_pack, place, told
):
    make_pack(CHESTS, "base")
    mod = make_pack({"a.yaml": f"patch: [{{at: {place}, add: 1}}]"}, "mod", ["base"])
    assert told in docs(mod)


@pytest.mark.parametrize(
    ("verb", "remark", "keeps_original"),
    [("wrap", "Changed", True), ("replace", "Replaced", False)],
)
def test_a_mod_s_rule_is_told_under_the_clause_it_changes(
    docs, make_mod, verb, remark, keeps_original
):
    rules = f"## Nobody is hurt.\n{verb} rule harm(who: Foe, steps: int): pass"
    clause = docs(make_mod({"mod.rules": rules})).partition("### G-2")[2].partition("###")[0]
    assert f"**Harm.** Nobody is hurt. *{remark} by mod.*" in clause
    assert ("A blow moves a foe" in clause) == keeps_original


def test_a_pack_without_clause_numbers_shows_each_described_rule(docs, make_mod):
    text = docs(make_mod({"mod.rules": "## Flee at once.\nrule flee(): pass\nrule hidden(): pass"}))
    assert "### Other rules\n\n**Flee.** Flee at once." in text
    assert "idden" not in text


def test_text_in_yaml_can_state_a_clause(docs, make_mod):
    text = docs(
        make_mod(
            {
                "mod.rules": "kind Trait in traits:\n    effect: text",
                "mod.yaml": "traits: {venom: {effect: '[G-5] It stings. Ruling: once.'}}",
            }
        )
    )
    assert "### G-5\n\n**Venom.** It stings.\n\n> **Ruling:** once." in text
    assert "| Venom | It stings. (G-5) |" in text


def test_code_is_shown_only_where_players_can_read_it(docs, make_pack):
    rules = """\
        kind Herb in herbs:
            power: int
            summary: template(who: text)
            eases: formula(pain: int) -> int
            usable: formula() -> bool = true
            telling: template() = ""

        rule twice(number: int) -> int = number * 2
        """
    herbs = """\
        herbs:
          sage: {power: 2, summary: "heals {self.power + 1}", eases: pain - 1, telling: Aah.}
          rue: {power: 1, summary: "{who} sleeps", eases: twice(pain), usable: twice(1) > 3}
          yew: {power: 0, summary: Bitter, eases: 0}
        """
    assert docs(make_pack({"game.rules": rules, "herbs.yaml": herbs})).splitlines()[-3:] == [
        "| Sage | 2 | heals 3 | pain - 1 |",
        "| Rue | 1 | … sleeps | special |",
        "| Yew | 0 | Bitter | 0 |",
    ]


def test_the_story_and_test_fixtures_are_left_out(docs, make_pack):
    pack = make_pack(
        {
            "game.rules": "kind Foe in foes:\n    hp: int",
            "foes.yaml": "foes: {rat: {hp: 1}}",
            "tests/foes.yaml": "foes: {dummy: {hp: 2}}",
            "quest.yaml": """\
                foes: {traitor: {hp: 9}}
                encounters: {ambush: {name: Ambush}}
                quests:
                  heist: {name: Heist, scenes: {start: {text: The butler did it., ending: success}}}
                """,
        },
        requires=["quests"],
    )
    players, referee = docs(pack), docs(pack, "--spoilers")
    assert "| Rat | 1 |" in players
    for secret in "Traitor", "Ambush", "Heist":
        assert secret not in players
        assert secret in referee
    for never in "Dummy", "butler", "Plays out":
        assert never not in players + referee


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_an_author_s_text_stays_text(docs, make_pack, form):
    words = "<u>x</u> &amp; *a* _b_ `c` [d](e) ![f](g) | ~~h~~ \\ é🐉"
    pack = make_pack(
        {
            "pack.yaml": f"name: sample\nversion: 1.0.0\ntitle: '{words}'",
            "game.rules": f"## [<u>1] {words} Ruling: {words}\nkind Foe in foes:\n    name: text",
            "foes.yaml": f"foes: {{imp: {{name: '{words}'}}}}",
        }
    )
    text = docs(pack, "--format", form)
    page = Page(text if form == "html" else MARKDOWN.render(text))
    assert page.tags.isdisjoint({"u", "img", "code", "s"})
    assert page.text.count(words) == (7 if form == "html" else 6)


@given(st.text("ab1 \n\\`*_{}[]()<>#+-=.!|~&;:\"'", min_size=1))
def test_markdown_reads_any_text_as_written(text):
    page = Page(MARKDOWN.render(escaped(text)))
    assert page.tags <= {"p"}
    assert page.text.split() == text.split()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["heros-gambit", "smash-and-flash", "tales-and-tails"])
def test_each_bundled_game_has_every_clause_and_no_quest(docs, name):
    text = docs(name)
    numbers = [int(number) for number in re.findall(r"^### [A-Z]+-(\d+)$", text, re.MULTILINE)]
    assert numbers == list(range(1, max(numbers) + 1))
    assert "### Quests" not in text


def test_a_file_s_name_chooses_its_format(docs, game, tmp_path):
    docs(game, "-o", tmp_path / "rules.html")
    assert (tmp_path / "rules.html").read_text("utf-8").startswith("<!doctype html>")


def test_misuse_and_broken_packs_write_nothing(rulekeep, game, make_mod, tmp_path):
    assert rulekeep("docs").exit_code == 2
    assert "cannot write" in rulekeep("docs", "-p", game, "-o", game / "pack.yaml" / "a").output
    result = rulekeep("docs", "-p", make_mod({"mod.yaml": "fose: {}"}), "-o", tmp_path / "a.md")
    assert (result.exit_code, (tmp_path / "a.md").exists()) == (1, False)
