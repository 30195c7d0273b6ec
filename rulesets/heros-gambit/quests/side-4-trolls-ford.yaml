quests:
  trolls_ford:
    name: The Troll's Ford
    summary: Keep a troll busy until sunrise. 20 coin.
    after: [silkwood]
    repeatable: true
    sideline: true
    practice: true
    scenes:
      shallows:
        text: >
          "You can't hurt him," says Haldis. "Better than you have tried. But he has no idea what
          time it is." You wade out an hour before dawn, and find that the ford has eels.
        fight: {monsters: [mud_eel, mud_eel], distance: 5}
        next: troll
      troll:
        text: What you took for the far bank stands up. Behind it, the sky is turning grey.
        tip: >
          No blow will get past his soak. Last six rounds with everyone standing: put your armour in
          front and Guard, Snare him, and Mend.
        fight: {monsters: [ford_troll], distance: 25, rounds: 6, tactic: holding_out}
        next: sunrise
        failure: last_minute
      last_minute:
        branches: [{guard: all(standing(hero) for hero in party), next: sunrise}]
        next: dragged
      sunrise:
        text: >
          He looks round to see what is warming his neck. The carters say that he makes a very good
          bridge.
        reward: {coin: 20, healing: 1}
        ending: success
      dragged:
        text: While you are pulling your fallen out of the river, he yawns, and goes home to bed.
        ending: failure

monsters:
  mud_eel: {name: Eel, tier: basic, bonus: -5, health: hurt}
  ford_troll: {name: Troll, tier: skilled, bonus: 13, soak: 9}
