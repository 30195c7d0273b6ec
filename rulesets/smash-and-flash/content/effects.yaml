# The words that conditions and reactions are written with.

figures:
  pool: {name: its dice}
  tn: {name: its TN}
  protection: {name: its protection}

activities:
  turn: {name: turn}
  return_fire: {name: return fire}

triggers:
  fight_starts: {name: as a fight starts}
  turn_starts: {name: as its turn starts}
  hits: {name: on a hit}
  is_hit: {name: when hit}
  drops: {name: as it drops}

coded_conditions:  # allow: unused-entry (they are for mods)
  exposed:
    name: Exposed
    is_on: who has exposed
    begin: |
      if who is Character:
          apply exposed to who
    end: remove exposed from who
