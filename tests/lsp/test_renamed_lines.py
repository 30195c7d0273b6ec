"""A rename adds to `renamed` in the style that pack.yaml is written in."""

import pytest

from rulekeep import loading
from rulekeep.hosts.lsp.edits import applied
from rulekeep.hosts.lsp.renamed_lines import renamed_lines

HEAD = "name: sample\nversion: 1.0\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (HEAD + "renamed:\n", HEAD + "renamed:\n  coin: gold\n"),
        (HEAD + "renamed: {}\n", HEAD + "renamed: {coin: gold}\n"),
        (HEAD + "renamed: {cash: coin}\n", HEAD + "renamed: {cash: coin, coin: gold}\n"),
        (HEAD + "renamed:\n  cash: coin\n", HEAD + "renamed:\n  cash: coin\n  coin: gold\n"),
        (HEAD + "renamed: {gold: coin}\n", HEAD + "renamed: {coin: gold}\n"),
        ("{name: a, version: 1}\n", "{name: a, version: 1, renamed: {coin: gold}}\n"),
        ("{name: a, version: 1, renamed: }\n", "{name: a, version: 1, renamed: {coin: gold}}\n"),
    ],
)
def test_the_line_goes_where_yaml_allows_it(make_pack, before, after):
    pack = make_pack({"a.rules": "state coin: int = 0", "pack.yaml": before})
    program = loading.load([pack]).runnable()
    [coin] = program.variables.called("coin")
    assert applied(renamed_lines(program, coin.span, "gold")) == after
