quests:
  last_candle:
    name: The Last Candle
    summary: The old lords are walking out of their barrow. 20 coin.
    after: [sergeants_wager]
    scenes:
      barrow:
        text: >
          Every night the bell rings, and another ancestor gets up and walks north. Sister Oswin
          lends you a blessed candle, one inch long. "What falls by its light stays down. Don't
          dawdle, and don't overreach."
        lessons: [mishaps]
        choices:
          runes: {text: Read the warning over the door, next: runes}
          prayer: {text: Ask the dead for leave to enter, next: prayer}
      runes:
        test: {name: Read the runes, skill: arcana, tier: skilled}
        next: welcomed
        failure: hall
      prayer:
        test: {name: Pray at the door, skill: faith}
        next: welcomed
        failure: hall
      welcomed:
        text: >
          A stone turns in the lintel. Behind it is the fee for a sexton, three centuries unpaid.
        reward: {coin: 10}
        next: hall
      hall:
        text: The servants were buried first, and they are first up. They still form a queue.
        lessons: [retries]
        fight: {monsters: [skeleton, skeleton, skeleton, skeleton], distance: 15}
        next: tomb
      tomb:
        text: >
          In the last chamber the first Castellan is buckling on his breastplate, while two squires
          look for his jaw. The candle is a puddle with a flame on it.
        tip: >
          You have four rounds. He has soak 1, so a tier-1 hit is no use; but retry a tier-1 fizzle
          and it lands as tier 2.
        fight: {monsters: [barrow_lord, skeleton, skeleton, skeleton], distance: 10, rounds: 4}
        next: laid
        failure: dark
      laid:
        text: He lies back with a look of relief, and his hand opens on the hilt of his sword.
        reward: {coin: 20, gear: barrow_blade}
        ending: success
      dark:
        text: >
          The flame drowns. All round you, in the dark, comes the small sound of bones finding each
          other. You run. Sister Oswin may have another stub.
        ending: failure
