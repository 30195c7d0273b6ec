quests:
  horn_tower:
    name: The Horn Tower
    summary: Take the Priest's lookout, and quietly. 20 coin.
    after: [the_causeway]
    repeatable: true
    sideline: true
    practice: true
    scenes:
      kennel:
        text: >
          The Priest's lookouts have a horn on every floor, and would love an excuse. Their hounds
          are kennelled well down the hill, since he cannot abide barking.
        lower: [horn_blown]
        fight: {monsters: [kennel_hound, kennel_hound], distance: 15}
        next: stair
      stair:
        text: You ease the door open. Two sentries look at you, and then at the horn on its nail.
        tip: >
          If a sentry gets a turn, all is lost. Trade whatever accuracy it takes to go first.
        fight: &sentries
          {monsters: [horn_sentry, horn_sentry], distance: 5, rounds: 1, tactic: first_blow}
        branches: &if_heard [{needs: [horn_blown], next: alarm}]
        next: roof
        failure: alarm
      roof:
        text: On the roof are two more. One is polishing the mouthpiece.
        fight: *sentries
        branches: *if_heard
        next: taken
        failure: alarm
      taken:
        text: You stuff both horns with cheese, and leave by the stairs with the garrison's pay.
        reward: {coin: 20}
        ending: success
      alarm:
        text: Torches pour out of the ravine. You are home well ahead of them, with nothing to show.
        ending: failure

monsters:
  kennel_hound: {name: Hound, tier: basic, bonus: -4, health: hurt, speed: 60}
  horn_sentry: {name: Sentry, tier: basic, bonus: 0, easy: true, abilities: [sound_the_horn]}

flags:
  horn_blown: {}

abilities:
  sound_the_horn:
    name: The Horn
    description: Given a turn, it raises the alarm.
    when: instead_of_attack
    opening: "{user} gets to the horn. They will have heard that in the Caves."
    reward: {raise: [horn_blown]}
