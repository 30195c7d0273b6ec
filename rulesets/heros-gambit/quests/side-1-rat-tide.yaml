quests:
  rat_tide:
    name: The Rat Tide
    summary: The bell is driving rats at the seed corn. 15 coin.
    after: [the_mill]
    repeatable: true
    sideline: true
    practice: true
    scenes:
      yard:
        text: >
          The granary is on stilts, and the reeve is on top of the granary. "They come at dusk," he
          calls down. "But first you'll have to shift the pigs. They've smelt the corn too."
        fight: {monsters: [old_boar, old_boar], distance: 10}
        next: dusk
      dusk:
        text: The bell rings. The far side of the yard gets up and runs at you.
        tip: >
          In two rounds they will be up the stilts. None is hard to kill, so what counts is how many
          blows you strike.
        fight:
          monsters: [
            granary_rat, granary_rat, granary_rat, granary_rat, granary_rat,
            granary_rat, granary_rat, granary_rat, granary_rat, granary_rat,
          ]
          distance: 5
          rounds: 2
          tactic: many_blows
        next: saved
        failure: eaten
      saved:
        text: >
          The reeve comes down and counts the tails. There will be a harvest, if there is a spring.
        reward: {coin: 15, gear: ratcatchers_gloves}
        ending: success
      eaten:
        text: From overhead comes a sound like steady rain. It is chewing.
        ending: failure

monsters:
  granary_rat: {name: Rat, tier: basic, bonus: -4, easy: true}
  old_boar: {name: Old Boar, tier: basic, bonus: -3, speed: 20}
