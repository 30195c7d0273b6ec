format: 1
packs: [heros-gambit]
seed: 2
all_dice: true
steps:
  - {ask: next_quest, answer: tithe_cellar}
  - {ask: choice, answer: shoulder}
  - {ask: volunteer, answer: arden, dice: [d20=4, d6=4, d6=5, d6=2, d6=5]}
  - {ask: action, answer: knife}
  - {ask: target, answer: kobold_1, dice: [d20=12, d3=3, d20=20, d3=2, d20=9]}
  - {ask: action, answer: slash}
  - {ask: target, answer: kobold_2, dice: [d20=9]}
  - {ask: action, answer: mend}
  - {ask: target, answer: lyra, dice: [d20=19, d6=5, d6=4, d6=2, d6=5]}
  - {ask: action, answer: slash, dice: [d20=9]}
  - {ask: short_rest, answer: rest, dice: [d6=6, d6=2, d6=5, d6=1]}
  - {ask: action, answer: move}
