# One quest, from its first scene back to the Keep: the roll, a first fight and distance.
format: 1
packs: [heros-gambit]
seed: 1
all_dice: true
steps:
  - {ask: next_quest, answer: tithe_cellar}
  - {ask: choice, answer: shoulder}
  - {ask: volunteer, answer: arden, dice: [d20=8, d6=4, d6=6, d6=3, d6=1]}
  - {ask: action, answer: knife}
  - {ask: target, answer: kobold_1, dice: [d20=20]}
  - {ask: action, answer: slash, dice: [d20=18]}
  - {ask: short_rest, answer: rest, dice: [d6=4, d6=3, d6=6, d6=1]}
  - {ask: action, answer: spark}
  - {ask: target, answer: kobold, dice: [d20=14]}
  - {ask: action, answer: move}
  - {ask: movement, answer: 10}
  - {ask: action, answer: rally}
  - {ask: target, answer: arden, dice: [d20=5]}
  - {ask: action, answer: knife}
  - {ask: target, answer: kobold_slinger_1, dice: [d20=20, d20=15, d6=6, d6=2, d6=1, d6=1]}
  - {ask: action, answer: slash, dice: [d20=6]}
  - expect: quests.tithe_cellar.completed
