quests:
  caves_of_chaos:
    name: The Caves of Chaos
    summary: Stop that bell. Name your price.
    warning: >-
      {"" if seasoned() else "Three parties went; none came back. Train first."}
    final: true
    scenes:
      ravine:
        text: >
          The ravine is pocked with doorways, like a rotten jaw. Three packs lean against a rock,
          where three parties left them to travel light. The rain has turned them green.
        tip: >
          Four fights lie ahead, and you can turn back between them. This is no place to practise:
          roll the d20. {readiness()}
        choices:
          enter: {text: Light a torch, next: gate}
          leave: {text: Turn back while you can, next: retreat}
      gate:
        title: The Gate
        text: >
          Carts of stolen grain choke the first cave. A brute is checking them off on his fingers.
          He loses count when he sees you, and he minds.
        tip: Grown skills put mightier feats in reach. Look under Other feat.
        fight: {monsters: [brute, goblin, goblin, goblin_archer, kobold_firepot], distance: 15}
        next: fork
      fork:
        text: >
          The way divides. To the left, the dark is furred with web. To the right, steps go down
          between shelves of the tidily stacked dead.
        choices:
          ossuary: {text: Take the steps, detail: bones in armour, next: ossuary}
          webs: {text: Burn through the webs, detail: venom, next: larder}
          leave: {text: Turn back, next: retreat}
      ossuary:
        title: The Ossuary
        text: Far below, the bell strikes once. All along the shelves, the dead sit up.
        fight:
          monsters: [bone_guard, bone_guard, bone_guard, bone_guard, skeleton]
          distance: 15
        next: cells
      larder:
        title: The Larder
        text: The web goes up like paper. The ceiling, which you took for rock, unfolds its legs.
        fight: {monsters: [cave_spider, cave_spider, cave_spider], distance: 10}
        next: cells
      cells:
        text: >
          Beyond is a row of cages, and in the last a woman in the rags of the Keep's livery.
          "Brede. Second party," she says. "He's casting a bigger bell. The grain is to feed what it
          wakes."
        choices:
          free: {text: Pick the lock, next: lock}
          leave: {text: Turn back, next: retreat}
      lock:
        test: {name: Pick the lock, skill: stealth, tier: skilled}
        next: freed
        failure: jammed
      jammed:
        text: The pick snaps. "Come back for me," says Brede. "That's a reason not to die."
        next: forge
      freed:
        text: She was her party's surgeon. She stitches you in silence, then limps for the daylight.
        reward: {healing: 2}
        next: forge
      forge:
        title: The Foundry
        text: >
          Heat rolls up the passage, and the smell of scorched clay. After them comes the
          foundry's keeper, riveted into plates left over from the bell. They were
          put on hot.
        tip: >
          You can stand this heat for eight rounds. His soak of 2 comes off each turn's hits only
          once, so queue several feats on him.
        fight: {monsters: [ironclad, kobold_firepot, kobold_firepot], distance: 15, rounds: 8}
        next: threshold
        failure: scorched
      scorched:
        text: Your bootlaces catch fire. You crawl back the way you came, under the smoke.
        ending: failure
      threshold:
        text: >
          One door is left. Beside it a spring runs into a stone basin, older than anything the
          Priest has built. The water tastes of snow.
        reward: {healing: 1}
        choices:
          enter: {text: Open the door, next: belfry}
          leave: {text: Turn back, next: retreat}
          listen: {text: Listen at the door, next: sermon}
      sermon:
        text: >
          He is rehearsing. "Friends. For thirty years I have tried to finish one sermon. There was
          always a cough. A baby. A goose, once." Paper rustles. "But under this hill is One who has
          not said a word since the world was made, and I thought: there is a listener."
        next: belfry
      belfry:
        title: The Bell
        text: >
          It hangs over a shaft with no bottom, still ticking as it cools. The Priest is a small,
          neat man with wax in his ears. "One stroke, and it wakes, and eats every noise in the
          valley," he says. "The geese, the carts, the people. Then I shall be able to hear myself
          think. No, don't interrupt. You'll want to keep still for this." He lifts his hand.
        tip: In eight rounds the bell will be cool enough to ring. Hold nothing back.
        fight:
          monsters: [priest, brute, bone_guard, bone_guard, bone_guard]
          latecomers: [bone_guard, bone_guard]
          distance: 20
          rounds: 8
        next: silence
        failure: tolled
      tolled:
        text: >
          The bell speaks. You do not so much hear it as arrive, some time later, in the ravine.
          Under the hill something has opened one eye. It will take a second stroke to open the
          other. "As I was saying," says a small, neat voice.
        ending: failure
      silence:
        text: >
          The Priest is down, but his hand has found the rope, and the great bell is leaning into
          its first stroke. "I had not finished," he says. In the shaft, something very large turns
          over in its sleep.
        choices:
          cut: {text: Cut the bell loose, next: cut}
          melt: {text: Open the furnace on it, next: melt}
          hear: {text: Sit down and let him finish, next: heard}
      heard:
        text: >
          You sit. He stares, and picks the wax out of one ear, and needs both hands to find his
          place, so the bell settles back without a sound. The sermon is on patience, and lasts four
          hours. "That's all," he says at last. "It's not very good, is it?" He helps you break the
          mould, and walks to Mother Anselm's shrine to begin his letters again.
        next: home
      cut:
        text: >
          It falls mouth upward, the clapper floating, and never makes a sound. The Priest could
          have let go of the rope. "Oh," he says, going down into the hush, "that's lovely." You
          listen for a long time. Then you walk out into a morning full of nothing but birds.
        next: home
      melt:
        text: >
          The bronze sags, and the stroke lands like a spoon in porridge. The sleeper sighs, and
          settles. By dawn the shaft wears a lid a yard thick. You carry the Priest out on a door,
          still explaining. The Castellan gives him life, in the cell over the goose yard.
        next: home
      home:
        text: >
          The Castellan meets you at the gate, with the notice in her hand. "It says to name your
          price." You name a bath. Brede has already had the hot water. That night the whole Keep
          sleeps through.
        ending: success
      retreat:
        text: Nobody at the Keep will blame you. The bell follows you all the way home.
        ending: failure
