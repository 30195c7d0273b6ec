"""What is offered at a cursor in half-typed code."""

import pytest

from rulekeep.hosts.lsp.completion import complete, word_at
from rulekeep.hosts.lsp.workspace import Workspace

FOE = "foes:\n  wyrm:\n    name: Wyrm\n    tier: basic\n"


@pytest.fixture
def offered(make_mod):
    mod = make_mod({"mod.rules": "", "mod.yaml": ""})

    def names(name, marked):
        workspace = Workspace()
        workspace.edit(mod / name, marked.replace("‸", ""))
        word = word_at(workspace.analysis(mod).sources[mod / name], marked.index("‸"))
        return [one.name for one in complete(workspace, mod, word)[1]]

    return names


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("who.‸", ["name", "tier", "soak"]),
        ("if who.tier.‸", ["dc"]),
        ("if who.tier.‸\n        pass", ["dc"]),
        ("if who.tier.‸ > 3:\n        pass", ["dc"]),
        ("require who.tier.‸", ["dc"]),
        ("say who.rival.‸", ["name", "tier"]),
        ("say who.fears.‸", ["healthy", "hurt", "down"]),
        ("say foes.‸", ["orc", "rat"]),
        ("say Health.h‸", ["healthy", "hurt", "down"]),
        ("if who.health == ‸", ["healthy", "hurt", "down"]),
        ("harm(‸", ["orc", "rat", "who"]),
        ("harm(‸, 2)", ["orc", "rat", "who"]),
        ("let r = roll d20 against 3\n    say r.‸", ["total", "natural", "faces", "target", "met"]),
        ("let soon = 1\n    say max(1, s‸", ["who", "soon"]),
        ("let x = 1 if who.tier.‸", ["dc"]),
        ("say join(‸", ["who"]),
        ("let x = new Tier(‸", ["dc"]),
        ("let x: map of ‸", ["Health", "Tier"]),
        ("apply ‸", ["counted", "dazed"]),
        ("if who has ‸", ["counted", "dazed"]),
        ("announce ‸", ["struck"]),
        ("show ‸", ["heading", "note"]),
        ("let x: ‸ = 1", ["Health", "Tier"]),
    ],
)
def test_in_a_rule(offered, line, first):
    names = offered("mod.rules", f"rule a(who: Foe):\n    {line}\n\nrule b():\n    let other = 1\n")
    assert names[: len(first)] == first
    assert "other" not in names


@pytest.mark.parametrize(
    ("text", "some"),
    [
        ("ru‸", {"rule", "kind"}),
        ("condition a on ‸\n    stacking keep", {"Foe"}),
        ("on ‸", {"struck"}),
        ("rule a(who: ‸", {"Foe", "int"}),
        ("wrap rule ‸", {"harm", "tally"}),
        ("kind A:\n    size: ‸", {"Foe", "int"}),
        ("rule a():\n    ‸", {"harm", "deadly", "foes", "clamp", "say", "Health"}),
    ],
)
def test_among_declarations(offered, text, some):
    assert some <= set(offered("mod.rules", text))


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("‸", ["tiers", "foes", "patch"]),
        (FOE + "    ‸\n", ["name", "tier", "soak"]),
        (FOE + "    health: ‸\n", ["healthy", "hurt", "down"]),
        (FOE + "    friends: [orc, ‸\n", ["orc", "rat", "wyrm"]),
        (FOE + "    on_hit: |\n      ha‸\n", ["self", "target"]),
        (FOE + "    on_hit: |\n      if target.tier.‸\n    soak: 1\n", ["dc"]),
        (FOE + "    cry: It's {target.tier.‸\n", ["dc"]),
        ("foes:\n  wyrm: {name: Wyrm, ‸}", ["name", "tier"]),
        ("patch:\n  - {at: tiers.‸", ["basic", "skilled"]),
        ("patch:\n  - {at: tiers.basic.‸, set: 1}", ["dc"]),
        ("patch:\n  - at: settings.‸\n", ["deadly"]),
    ],
)
def test_in_yaml(offered, text, first):
    assert offered("mod.yaml", text)[: len(first)] == first


@pytest.mark.parametrize("line", ['say "Hello th‸"', "pass  # a remark.‸", "let ‸"])
def test_nothing_is_offered_in_prose_or_for_a_new_name(offered, line):
    assert offered("mod.rules", f"rule a():\n    {line}\n") == []
