flags:
  fair_has_gone:

quests:
  last_performance:
    name: The Last Performance
    summary: One night only. The Showman presents a new puppet, the size of a miller's boy. 40 coin.
    after: [hall_of_mirrors]
    sideline: true
    deadline: 20
    warning: '{"" if in_party(heroes.zorina) else "The Showman is more than a match for three"}'
    if_missed:
      text: The meadow is empty but for rings of yellow grass. The miller has stopped asking.
      raise: [fair_has_gone]
      set: {applause: 0}
    scenes:
      doors:
        text: Every bench is full, and nobody on them is blinking. The way backstage is guarded.
        choices:
          ticket: {text: Show the brass ticket, spend: {items: [brass_ticket]}, next: stage}
          crowd:
            text: Call on the crowd that cheered you
            spend: {counters: {applause: 3}}
            reward: {text: A corporal shoulders his way to the front., hires: [pike]}
            next: stage
          force: {text: Force the stage door, next: wings}
      wings:
        text: The understudies come down from their hooks.
        fight: {monsters: [marionette, marionette, floss_seller], distance: 5}
        next: stage
      stage:
        text: >
          "Volunteers!" cries the Showman, and lifts both hands. You feel a small, polite tug at each
          wrist.
        tip: His puppets fall when he does. A blow brings a strung friend to their senses.
        fight: {monsters: [showman], distance: 20}
        next: curtain
      curtain:
        text: >
          The strings come down like rain. All over the tent people are asking what day it is, and a boy
          with sawdust in his hair is asking for his dinner.
        reward: {coin: 40, roll_on: lucky_dip, rolls: 2, set: {applause: 5}}
        branches: [{guard: in_party(heroes.zorina), next: farewell}]
        ending: success
      farewell:
        text: '"Somebody must drive these wagons home," says Zorina. "You will do well. I looked."'
        leaves: [zorina]
        ending: success
