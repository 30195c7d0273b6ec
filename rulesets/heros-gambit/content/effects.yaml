# The words that conditions and abilities are written with.

figures:
  rolls: {name: rolls}
  soak: {name: soak}
  damage: {name: the steps of each hit}
  movement: {name: the feet of each move}

activities:
  turn: {name: turn}
  feats: {name: feats and attacks}
  movement: {name: movement}
  abilities: {name: abilities}

triggers:
  fight_starts: {name: as a fight starts}
  turn_starts: {name: as its turn starts}
  instead_of_attack: {name: in place of an attack}
  hits: {name: on a hit that harms}
  misses: {name: on a miss}
  is_hit: {name: when hit}
  is_missed: {name: when missed}
  is_harmed: {name: when harmed}
  falls: {name: as it falls}
  ally_falls: {name: when an ally falls}
  saves: {name: after a save}
  fails_save: {name: after a failed save}
  rests: {name: after a rest}

coded_conditions:  # allow: unused-entry (they are for mods)
  held:
    name: Held
    is_on: who has held
    begin: |
      if who is Hero:
          apply held to who with turns: turns otherwise 1
      elif who is Monster:
          apply snared to who with turns: turns otherwise 1
    end: remove held from who
  snared:
    name: Snared
    is_on: who has snared
    begin: |
      if who is Creature:
          apply snared to who with turns: turns otherwise 1
    end: remove snared from who
