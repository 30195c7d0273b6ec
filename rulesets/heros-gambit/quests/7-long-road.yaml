quests:
  long_road:
    name: The Long Road
    summary: Bring a pilgrim over the pass, ahead of the snow and the wolves. 25 coin.
    after: [last_candle, the_mill]
    scenes:
      pass:
        text: >
          Mother Anselm is ninety, and has to be carried. She directs you by rapping on the helmet
          of whoever has her. Twenty miles on, at the top of the pass, the howling starts.
        befalls: {fatigue: 4}
        lessons: [fatigue]
        tip: >
          The climb costs everyone 4 fatigue, which locks 4 EP in every pool. With a pool at
          nothing, a tier-1 feat can still be tried on a free d12.
        fight: {monsters: [wolf, wolf], distance: 15}
        next: scree
      scree:
        text: >
          There is no stopping: the rest of the pack has heard. A shepherd's hut shows below, a mile
          off by the path or a minute by the scree.
        no_rest: true
        choices:
          slide: {text: Take the scree, next: slide}
          path:
            text: Keep to the path
            detail: 1 more fatigue
            reward: {befalls: {fatigue: 1}}
            next: door
      slide:
        no_rest: true
        test: {name: Run the scree, skill: survival}
        next: door
        failure: tumble
      tumble:
        no_rest: true
        text: You arrive in instalments, and have to climb back for Mother Anselm. She enjoyed it.
        befalls: {fatigue: 2}
        next: door
      door:
        no_rest: true
        text: >
          The pack's leader has got there first. He is grey as the door he stands across, with a
          hide that has broken spears. Your arms feel like somebody else's.
        lessons: [overspending]
        tip: >
          The pack is four rounds behind, and his soak is 1. A tier-2 feat may cost more than you
          have: overspend, and each missing EP costs a step of health.
        fight: {monsters: [old_grey], distance: 10, rounds: 4}
        next: hut
        failure: roof
      roof:
        no_rest: true
        text: >
          The pack pours down the hill. You hand Mother Anselm up to the roof, and sit out the night
          there in the sleet, listening to wolves enjoy the hut.
        next: dawn
      hut:
        text: >
          Inside are peat, a kettle and a bar for the door. Mother Anselm says a word over each
          bite, and it closes. Then she takes first watch, and you are too tired to argue.
        reward: {healing: 1}
        next: dawn
      dawn:
        no_rest: true
        text: At dawn she raps on the nearest head. "Goblins," she says. "Only a few. Up you get."
        tip: A short rest only halves fatigue. It takes a night at the Keep to clear it.
        fight: {monsters: [goblin, goblin, goblin, goblin_archer], distance: 15}
        next: shrine
      shrine:
        text: >
          At the shrine she climbs down and walks in quite briskly. She leaves you her
          beads. "I taught that Priest his letters. He never could bear to be interrupted."
        reward: {coin: 25, gear: pilgrims_beads}
        ending: success
