# Teaches the hack under fire, swapping in, cover that fills up, and grenades.

zones:
  server_floor: {name: the server floor, location: on the server floor}
  landing: {name: the landing, location: on the landing}
  cold_aisle: {name: the cold aisle, location: in the cold aisle, concealment: 1}

covers:
  console: {name: the console, type: light, zone: server_floor}
  rack: {name: a server rack, type: light, zone: server_floor}
  blast_shield: {name: the blast shield, type: heavy, zone: landing}

encounters:
  vault:
    name: The vault
    zones: [server_floor, landing, cold_aisle]
    foes:
      reyes: {foe: captain, name: Reyes, zone: landing, cover: blast_shield}
      visor: {foe: guard, name: Visor, zone: landing, cover: blast_shield}
      rookie: {foe: guard, name: Rookie, zone: landing, cover: blast_shield}
      wasp: {foe: drone, name: Wasp drone, zone: cold_aisle, round: 3}
      hornet: {foe: drone, name: Hornet drone, zone: cold_aisle, round: 5}
    task:
      name: Crack the ledger
      attribute: smarts
      difficulty: difficult
      extended: true
      consequence: backlash
    task_zone: server_floor
    rounds: 7
    opening: |
      let hack = certain(objective)
      hack.worker = ace(smash)
      hack.status = in_danger

quests:
  the_ledger:
    name: The Ledger
    summary: Eleven thousand debts, one vault, forty floors up.
    after: [wheels]
    scenes:
      lobby:
        text: >-
          Halcyon Tower has a waterfall in the lobby, just to show that it can. The van is
          parked across two spaces with PLUMBERS on the side in wet paint.
        lessons: [stunts]
        choices:
          bluff: {text: Be the plumbers, next: bluff}
          shaft: {text: Climb the lift shaft, next: shaft}
      bluff:
        test: {name: Talk past the front desk, attribute: smooth, difficulty: normal}
        next: terminal
        failure: hard_way
      shaft:
        test: {name: Climb forty floors, attribute: smash, difficulty: normal}
        next: terminal
        failure: hard_way
      hard_way:
        text: That leaves the window-cleaners' cradle, and a window that does not open quietly.
        mishaps: [{to: ace(smash), crit_dice: 1}]
        next: terminal
      terminal:
        title: The vault
        text: >-
          {ace(smash)} reaches the terminal first and tries "password". Then "Password". The
          screen turns red: ONE ATTEMPT LEFT. Across the landing a blast shield rises out of
          the floor, with three rifles behind it.
        tip: >-
          The hack is already in danger. With the GM's approval someone cleverer can take it
          over, but the danger stays until a roll succeeds. There is cover here for only two of
          you. Theirs holds three, which is what grenades are for.
        fight: vault
        next: encrypted
        failure: plan_b
      plan_b:
        text: >-
          The terminal is finished, and so, nearly, are you. But the ledger lives in a steel
          box, and the box is held to the wall by only four bolts.
        test: {name: Tear out the drive, attribute: smash, difficulty: normal}
        next: encrypted
        failure: thrown_out
      encrypted:
        text: >-
          You leave by the rubbish chute with the master key to every debt in the city. It
          will wipe the ledger and all its backups, but only if it is sent from Halcyon's own
          mast, on top of the dam.
        reward: {text: You lift a medkit from the wall on the way down., medkits: 1}
        ending: success
      thrown_out:
        text: >-
          The bolts win. You leave by the rubbish chute with nothing, and Halcyon resets the
          password to something equally bad.
        ending: failure
