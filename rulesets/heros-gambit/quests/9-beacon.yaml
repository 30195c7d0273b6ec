quests:
  the_beacon:
    name: The Beacon
    summary: Keep the fire on Crow Tor lit for one night. The fit only. 20 coin.
    after: [long_road]
    guard: not any(in_need(hero) for hero in party)
    locked: rest until everyone is healthy and fresh
    scenes:
      climb:
        text: >
          If the beacon burns till dawn, the valley farms will know to come in behind the walls.
          Haldis looks at your tongues before she lets you go. "Sit down whenever you can. It's the
          only trick old soldiers have."
        lessons: [resting]
        choices:
          winch: {text: Winch the logs up, next: winch}
          carry: {text: Carry them, detail: 3 fatigue, next: carry}
      winch:
        test: {name: Work the winch, skill: combat, tier: skilled}
        next: dusk
        failure: carry
      carry:
        text: There are two hundred and six steps, and forty logs.
        befalls: {fatigue: 3}
        next: dusk
      dusk:
        text: The fire catches. At once there are goblins on the steps, in a line, with buckets.
        fight: {monsters: [goblin, goblin, goblin, goblin], distance: 15}
        next: small_hours
      small_hours:
        text: >
          In the dead of the night the buckets come back. This time a brute is carrying all four,
          and he has brought someone to shoot you.
        tip: His soak calls for tier 2 or several feats, and so for whatever EP the rest won back.
        fight: {monsters: [bucket_brute, goblin_archer], distance: 20}
        next: dawn
      dawn:
        text: >
          At first light the road below is a string of carts, geese and grandmothers. Everyone is
          in. There is nobody left outside the walls to save, and the bell knows it.
        reward: {coin: 20}
        ending: success
