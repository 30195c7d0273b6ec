# Teaches basic actions, and all that a first fight needs.

zones:
  dining_room: {name: the shop floor, location: on the shop floor}
  pavement: {name: the pavement, location: on the pavement}

covers:
  counter: {name: the steel counter, type: heavy, zone: dining_room}
  fish_tank: {name: the fish tank, type: light, zone: dining_room}
  parked_car: {name: a parked car, type: light, zone: pavement}

encounters:
  noodle_bar:
    name: The noodle bar
    zones: [dining_room, pavement]
    rounds: 6
    foes:
      tusk: {foe: bruiser, name: Tusk, zone: dining_room}
      pinstripe: {foe: collector, name: Pinstripe, zone: pavement, cover: parked_car}
      clipboard: {foe: collector, name: Clipboard, zone: pavement}

quests:
  last_orders:
    name: Last Orders
    summary: Halcyon's collectors are calling on the noodle bar downstairs.
    scenes:
      supper:
        text: >-
          Auntie Oke has fed the crew on credit for six years, so it is awkward when three
          men from Halcyon Water arrive to repossess her taps. Two wait in the rain with a
          list. The third has to turn sideways to get through the door.
        lessons: [rolls]
        choices:
          talk: {text: Convince them they have the wrong address, next: talk}
          table: {text: Throw a table at the big one, next: table}
      talk:
        test: {name: Sell the lie, attribute: smooth, difficulty: normal}
        next: doubt
        failure: guns
      doubt:
        text: >-
          "Number nine is across the canal," they are told, with such pity that they nearly
          thank you. By the time one of them looks up at the large neon 9, Auntie is in the
          cellar and has passed up her first-aid tin.
        reward: {text: You gain a medkit., medkits: 1}
        next: guns
      table:
        test: {name: Throw the table, attribute: smash, difficulty: difficult}
        next: splinters
        failure: guns
      splinters:
        text: >-
          The table gets there with the soup still on it. The big man is more surprised than
          hurt, but something rolls out of his coat, and the pin is still in it.
        lessons: [grenades]
        reward: {text: "{ace(flash)} gains a grenade.", grenades: 1}
        next: guns
      guns:
        text: >-
          The man with the clipboard sighs, radios for a wrecking crew, and draws a pistol. You
          have six rounds before it gets here.
        fight: noodle_bar
        next: broth
        failure: gutter
      broth:
        text: >-
          Auntie counts the bullet holes and adds them to your tab. The clipboard is more
          interesting: eleven thousand names, all to be cut off on Friday, all from one ledger
          in Halcyon's vault. "So burn the ledger," she says. "And eat something."
        ending: success
      gutter:
        text: >-
          The wrecking crew leaves you in the gutter with a receipt. They will be back
          tomorrow for the sink.
        ending: failure
