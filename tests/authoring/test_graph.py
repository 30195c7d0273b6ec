"""`rulekeep graph`, on packs that the interpreter has never heard of."""

from xml.etree import ElementTree

import pytest

RULES = """
    enum Air: fresh, foul
    kind Door:
        to: Room
    kind Room:
        name: text = ""
        air: optional Air = none
        doors: list of Door = []
    kind House in houses:
        rooms: list of Room = []
        neighbour: optional House = none
"""
CONTENT = """
    houses:
      manor:
        neighbour: annex
        rooms:
          hall: {doors: {down: {to: crypt}, round: {to: hall}}}
          crypt: {name: NAME, air: foul}
          attic: {}
      annex: {based_on: manor, neighbour: none}
      shed: {}
"""


@pytest.fixture
def houses(make_pack):
    return lambda name="Crypt": make_pack(
        {"a.rules": RULES, "c.yaml": CONTENT.replace("NAME", name)}
    )


@pytest.mark.parametrize("entry", ["houses.manor", "houses.annex"])
def test_records_are_nodes_and_references_are_edges(rulekeep, houses, entry):
    assert rulekeep("graph", entry, "-p", houses()).output.split("\n    ") == [
        "flowchart TD",
        'n0["hall"]',
        'n1["Crypt<br>air: foul"]',
        'n2["attic"]',
        'n0 -->|"doors.down.to"| n1',
        'n0 -->|"doors.round.to"| n0\n',
    ]


def test_a_collection_is_drawn_by_its_entries(rulekeep, houses):
    drawn = rulekeep("graph", "houses", "-p", houses(), "--format", "DOT").output
    assert drawn.startswith('digraph "houses" {') and 'n2 [label="shed"];' in drawn
    assert [line.strip() for line in drawn.splitlines() if "->" in line] == [
        'n0 -> n1 [label="neighbour"];'
    ]


def test_an_authors_words_stay_words(rulekeep, houses):
    pack = houses("""'"]<b>\\N &lt;'""")
    assert (
        '["#34;#93;#60;b#62;#92;N #38;lt#59;<br>'
        in rulekeep("graph", "houses.manor", "-p", pack).output
    )
    dot = rulekeep("graph", "houses.manor", "-p", pack, "--format", "dot").output
    assert r'label="\"]<b>\\N &amp;lt;\n' in dot
    page = rulekeep("docs", "-p", pack, "--spoilers", "--format", "html").output
    pictures = (f"<svg{part.partition('</svg>')[0]}</svg>" for part in page.split("<svg")[1:])
    words = [text for picture in pictures for text in ElementTree.fromstring(picture).itertext()]
    assert '"]<b>\\N &lt;, air: foul' in words


def test_only_the_reference_with_spoilers_has_graphs(rulekeep, houses):
    assert "```mermaid\nflowchart TD" in rulekeep("docs", "-p", houses(), "--spoilers").output
    assert "flowchart" not in rulekeep("docs", "-p", houses()).output


@pytest.mark.parametrize(
    ("path", "message"),
    [("manor", "did you mean `houses.manor`?"), ("houses.shed", "there is nothing to draw")],
)
def test_what_cannot_be_drawn(rulekeep, houses, path, message):
    result = rulekeep("graph", path, "-p", houses())
    assert result.exit_code == 2 and message in result.output
