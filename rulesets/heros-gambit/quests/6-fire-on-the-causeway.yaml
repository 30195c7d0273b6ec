quests:
  the_causeway:
    name: Fire on the Causeway
    summary: Kobolds have discovered lamp oil. The carters would like it stopped. 20 coin.
    after: [sergeants_wager]
    scenes:
      marsh:
        text: >
          Three carts stand burnt to the axles. A carter with no eyebrows explains: "They light the
          pot, they count to three, they throw. They're not good at counting, but you want to be
          quicker than that."
        lessons: [initiative]
        choices:
          reeds: {text: Creep through the reeds, next: reeds}
          road: {text: Walk up the road, next: picket}
      reeds:
        test: {name: Creep through the reeds, skill: survival}
        next: behind
        failure: picket
      behind:
        text: You rise out of the mud at the sentries' elbows. One is just lighting his pipe.
        tip: >
          A firepot deals 2 steps but drops to one. If the foes would go first, buy your way ahead.
        fight: {monsters: [kobold_firepot, kobold, kobold], distance: 5}
        next: barge
      picket:
        text: A spark jumps in the fog ahead, and a small voice says, "One."
        tip: >
          A firepot deals 2 steps but drops to one. If the foes would go first, buy your way ahead.
        fight: {monsters: [kobold_firepot, kobold, kobold, kobold_slinger], distance: 20}
        next: barge
      barge:
        text: >
          Their store is a beached barge, stacked with jars. Two kobolds stand on top of it, each
          with a lit pot, while their wolf comes down the plank.
        fight: {monsters: [kobold_firepot, kobold_firepot, wolf], distance: 20}
        next: paid
      paid:
        text: >
          You are a field away when the barge goes up. It rains eels for some time. That much oil
          was never meant for carts: somebody is firing a furnace.
        reward: {coin: 20}
        ending: success
