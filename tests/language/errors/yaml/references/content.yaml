doors:
  gate: {}
heroes:
  arden: {}
creatures:
  none: {}
  rat:
    prey: none  # error: put the id in quotes, or leave the value out
    hp: 99999999999999999999  # error: a number can be at most
    loot: {1: 1, +1: 2}  # error: `+1` is given twice
  cat:
    prey: doors.gate  # error: expected Creature, found Door
    hp:  # error: expected int
  bat:
    based_on: arden  # error: which has fields that a Creature has not
  elk:
    based_on: doors.gate  # error: expected Creature, found Door
  owl:
    based_on: [rat]  # error: expected an id, found a list
  yak:
    on_hit: >  # error: start it with `|`, which keeps the lines apart
      say "Ouch"
      say "Again"
