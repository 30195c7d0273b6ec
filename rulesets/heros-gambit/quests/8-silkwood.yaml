quests:
  silkwood:
    name: The Silkwood
    summary: Two charcoal burners are missing, and the wood has turned white. 25 coin.
    after: [the_causeway, the_mill]
    scenes:
      eaves:
        text: >
          No birds. The trees are wrapped to the crown, and every thread runs the same way, like
          the lines on a map. One of them is stretched across the path at shin height.
        lessons: [saves]
        choices:
          step: {text: Pick a way between the threads, next: step}
          burn: {text: Burn a way through, next: burn}
      step:
        test: {name: Thread the webs, skill: stealth}
        next: ready
        failure: dropped
      burn:
        test: {name: Burn the webs, skill: arcana}
        next: ready
        failure: dropped
      ready:
        text: You see them first, two of them, big as calves and far off among the trunks.
        tip: >
          Venom needs a bite that draws blood. Theirs deal 2 steps, which mail and a Guard together
          will stop.
        fight: {monsters: [spider, spider], distance: 25}
        next: clearing
      dropped:
        text: A thread hums. Two spiders, big as calves, come down among you like dropped gloves.
        tip: >
          Venom needs a bite that draws blood. Theirs deal 2 steps, which mail and a Guard together
          will stop.
        fight: {monsters: [spider, spider], distance: 0}
        next: clearing
      clearing:
        text: >
          The charcoal burners hang from an oak, wrapped, labelled and swearing. A young man in a
          grey robe is winding silk into a bell rope as thick as his leg. He lifts one hand.
        tip: >
          He casts Hold Person in odd rounds, on the nearest hero. Put your best Faith in front.
          His master will do the same.
        fight: {monsters: [acolyte, spider], distance: 15}
        next: paid
      paid:
        text: >
          "It's cast already," the acolyte whispers. "The great bell. It only has to cool." The
          charcoal burners' wives make something of the silk.
        reward: {coin: 25, gear: silk_jerkin}
        ending: success
