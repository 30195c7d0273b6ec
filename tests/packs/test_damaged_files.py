"""However a file is damaged, checking it ends in messages that point into it."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from rulekeep import loading
from rulekeep_dsl.checker import check
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.files import decode
from rulekeep_dsl.packs.locate import PackFiles
from rulekeep_dsl.packs.pack import read

SAMPLES = {
    "mod.yaml": """\
beasts:
  fox: &fox {name: "Fox\\n", bite: 2d6+1, young: [{based_on: rat}], loot: {small: 1}}
  vixen:
    <<: *fox
    on_hit: |
      say "{target}"
    moves: {nip: {then: nip}}
patch:
  - {at: beasts.wolf.moves.maul.power, add: 1}
  - {at: beasts.fox.senses, remove: sight}
  - {at: traits.tough, remove: true}
  - {at: settings.tolls, append: [3]}
""",
    "mod.rules": """\
extend enum Size: huge after large
## [A-1] Heals more.
wrap rule heal(amount: int = 1) -> int:
    for one in beasts where one.size < huge:
        say "{one} has {one.loot[small]}"
    return original(amount) + roll (amount)d6kh1
""",
}
PIECES = {name: re.findall(r"\w+|\n *|.", text) for name, text in SAMPLES.items()}


@st.composite
def damaged(draw):
    name = draw(st.sampled_from(sorted(PIECES)))
    pieces = [one.encode() for one in PIECES[name]]
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(pieces) - 1))
        pieces[at] = draw(st.sampled_from(pieces) | st.binary(max_size=2))
    return name, b"".join(pieces)


def test_damage_is_reported_in_place(mod):
    base, sound = loading.find([mod("")])

    @settings(max_examples=150)
    @given(damaged())
    def survives(file):
        name, content = file
        problems = Problems()
        if source := decode(content, name, "mod", problems):
            check(read([base, PackFiles(sound.manifest, (source,))], problems), problems)
        for one in problems:
            assert f"--> {name}:" in one.render()

    survives()
