# The words that conditions and reactions are written with.

figures:
  rolls: {name: every d20}
  defences: {name: defensive rolls}
  break_dp: {name: Break DP rolls against it}
  dodge: {name: Dodge}
  mettle: {name: Mettle}
  damage: {name: damage}
  movement: {name: the feet of its Move}

activities:
  turn: {name: turn}
  movement: {name: Move}

triggers:
  fight_starts: {name: as a fight starts}
  turn_starts: {name: as its turn starts}
  hits: {name: on a hit}
  is_hit: {name: when hit}
  is_missed: {name: when missed}
  is_harmed: {name: when harmed}

coded_conditions:  # allow: unused-entry (some are only for mods)
  stuck:
    name: Stuck
    is_on: who has stuck
    begin: |
      if who is Character:
          apply stuck to who with turns: turns otherwise 2
    end: remove stuck from who
  sleepy:
    name: Sleepy
    is_on: who has sleepy
    begin: |
      if who is Character:
          apply sleepy to who
    end: remove sleepy from who
  charmed:
    name: Charmed
    is_on: who has charmed
    begin: |
      if who is Character and source is Character:
          apply charmed to who from source with turns: turns otherwise 2
    end: remove charmed from who
  frozen:
    name: Frozen
    is_on: who has frozen
    begin: |
      if who is Character:
          apply frozen to who with turns: turns otherwise 1
    end: remove frozen from who
  blinded:
    name: Blinded
    is_on: who has blinded
    begin: |
      if who is Character:
          apply blinded to who with turns: turns otherwise 2
    end: remove blinded from who
  inspired:
    name: Inspired
    is_on: who has inspired
    begin: |
      if who is Character:
          apply inspired to who
    end: remove inspired from who
  shouting:
    name: Shouting
    is_on: who has shouting
    begin: |
      if who is Hero:
          apply shouting to who
    end: remove shouting from who
