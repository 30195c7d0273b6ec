# The first quest with a person as GM and all three optional rules turned on.
format: 1
packs: [tales-and-tails]
set: [team_combos=true, hero_moves=true, dynamic_environments=true]
all_dice: true
steps:
  - {ask: seat_gm, answer: person}
  - {ask: choice, answer: study}
  # The GM makes the test heroic, so Pim spends a Hero Move and does not roll.
  - {ask: how_hard, answer: heroic}
  - {ask: who_tries, answer: pim}
  - {ask: use_hero_move, answer: "yes"}
  - {ask: dramatic_enough, answer: "yes", said: Pim cannot fail}
  - {ask: deserves_hope, answer: "no"}
  - {ask: deserves_hope, answer: "no"}
  - {ask: deserves_hope, answer: "yes", dice: [5, 15, 10, 1], expect: heroes.pim.hope == 1}
  # A Team Combo turns two sevens into successes.
  - {ask: turn, answer: team_combo}
  - {ask: target, answer: pim}
  - {ask: turn, answer: find_the_seam, dice: [7], said: 2 Teamed Up}
  - {ask: turn, answer: once_upon_a_time, dice: [7], said: Teasel is free}
  - {ask: freed_mood, answer: neutral, dice: [1], expect: creatures.teasel.mood == neutral}
  - {ask: choice, answer: heave}
  - {ask: how_hard, answer: easy}
  - {ask: who_tries, answer: burdock}
  - {ask: use_hero_move, answer: "no", dice: [8]}
  # The cobwebs give Swift rolls disadvantage, so each initiative takes two dice.
  - {ask: deserves_hope, answer: "no", dice: [5, 5, 15, 15, 2, 2, 20, 20], said: Cobwebs}
  - {ask: creature_weapon, answer: web}
  - {ask: creature_target, answer: burdock, dice: [3, 19], said: A miss}
  # They give Keen rolls advantage, and Sorrel breaks DP with Keen.
  - {ask: turn, answer: find_the_seam, dice: [2, 17], said: "Cobwebs: advantage"}
  - expect: creatures.old_bobbin.dp == 3
