quests:
  tithe_cellar:
    name: The Tithe Cellar
    summary: Something is eating the winter stores. 15 coin.
    scenes:
      door:
        text: >
          The steward counts his cheeses every night, and every morning he is wrong. Now the cellar
          door is barred from the inside, and somebody behind it is chewing.
        lessons: [the_roll]
        choices:
          shoulder: {text: Put a shoulder to it, next: shoulder}
          latch: {text: Lift the bar with a knife, next: latch}
      shoulder:
        test: {name: Break the door, skill: combat}
        next: surprise
        failure: alarm
      latch:
        test: {name: Lift the bar, skill: stealth}
        next: surprise
        failure: alarm
      surprise:
        text: The door swings in. Two kobolds look up from a cheese the size of a cartwheel.
        lessons: [fighting]
        fight: {monsters: [kobold, kobold], distance: 10}
        next: tunnel
      alarm:
        text: >
          The steward finds his crowbar at last. By then there are three kobolds, and they have
          found the cheese knives.
        lessons: [fighting]
        fight: {monsters: [kobold, kobold, kobold], distance: 10}
        next: tunnel
      tunnel:
        text: >
          Behind the barrels a fresh tunnel runs north, dead straight. At its far end a lantern goes
          out, and a sling begins to whirr.
        lessons: [distance]
        fight: {monsters: [kobold, kobold_slinger, kobold_slinger], distance: 20}
        next: paid
      paid:
        text: >
          The sacks in the tunnel are tied and tagged, each with a little drawing of a bell. These
          kobolds were not stealing for themselves.
        reward: {coin: 15}
        ending: success
