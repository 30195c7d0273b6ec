quests:
  the_mill:
    name: Goblins in the Mill
    summary: The miller counted six, then stopped counting and ran. 20 coin.
    after: [sergeants_wager]
    scenes:
      lane:
        text: >
          The sails are turning with a goblin on each. The miller watches from a ditch. "One at a
          time's no good," he says. "It's like bailing."
        lessons: [multiple_actions]
        choices:
          hoist: {text: Go up by the sack hoist, next: hoist}
          brake: {text: Throw the brake on the sails, next: brake}
      hoist:
        test: {name: Ride the hoist, skill: stealth}
        next: few
        failure: many
      brake:
        test: {name: Throw the brake, skill: combat}
        next: few
        failure: many
      few:
        text: >
          Two goblins leave by the window, surprised. The other five come at you, white with flour.
        tip: Choose Several feats. Two tier-1 feats cost 1 EP in all, and can drop two goblins.
        fight: {monsters: [goblin, goblin, goblin, goblin, goblin], distance: 10}
        next: loft
      many:
        text: >
          Something squeaks. Seven goblins come at you, white with flour, like bad little ghosts.
        tip: Choose Several feats. Two tier-1 feats cost 1 EP in all, and can drop two goblins.
        fight: {monsters: [goblin, goblin, goblin, goblin, goblin, goblin, goblin], distance: 10}
        next: loft
      loft:
        text: >
          Their chief comes down the ladder wearing the miller's stove, with the door open so that
          he can see. His archer stays in the rafters.
        tip: Soak comes off a turn's hits only once, so two small hits get through where one cannot.
        fight: {monsters: [stove_chief, goblin_archer], distance: 15}
        next: paid
      paid:
        text: >
          In the stove you find an order, in a small, neat hand: forty sacks, by the dark of the
          moon. "It will wake hungry."
        reward: {coin: 20}
        ending: success
