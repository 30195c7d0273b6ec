armours: {none: , shield: }
tools: {shield: }
heroes:
  ash: {armour: none}  # error: `none` could mean nothing, or the armour of that id
  bo: {armour: "none"}
  cy: {keepsake: shield}  # error: write `armours.shield` or `tools.shield`
  di: {armour: tools.shield}  # error: expected Armour, found Tool
  ed: {luck: {1: 1, +1: 2}}  # error: `+1` is given twice
settings:  # error: a setting is changed by a patch
  deadly: true
