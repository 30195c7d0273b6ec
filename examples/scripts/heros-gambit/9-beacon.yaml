# One quest, from its first scene back to the Keep: rests.
format: 1
packs: [heros-gambit]
start: try_quest(quests.the_beacon)
seed: 1
all_dice: true
steps:
  - {ask: choice, answer: winch}
  - {ask: volunteer, answer: arden}
  - {ask: effort, answer: d20, dice: [d20=8, d6=4, d6=6, d6=3, d6=1]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: goblin_1}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: goblin_2}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=20, d20=18]}
  - {ask: action, answer: move}
  - {ask: movement, answer: 10}
  - {ask: action, answer: rally}
  - {ask: target, answer: arden}
  - {ask: effort, answer: d20, dice: [d20=6]}
  - {ask: retry, answer: stop}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: spark}
  - {ask: target, answer: goblin_3}
  - {ask: queued_feat, answer: spark}
  - {ask: target, answer: goblin_4}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=3, d20=10, d20=11, d6=6, d6=3, d6=4, d6=1]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: slash}
  - {ask: effort, answer: d20, dice: [d20=4]}
  - {ask: retry, answer: stop}
  - {ask: action, answer: spark}
  - {ask: effort, answer: d20, dice: [d20=20]}
  - {ask: short_rest, answer: rest, dice: [d6=1, d6=1, d6=2, d6=5]}
  - {ask: hurry, answer: nobody, dice: [d3=3, d3=2, d20=9]}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: firebolt}
  - {ask: target, answer: bucket_brute}
  - {ask: queued_feat, answer: spark}
  - {ask: target, answer: bucket_brute}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=17, d20=9]}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: cleave}
  - {ask: queued_feat, answer: slash}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=16, d20=5]}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: backstab}
  - {ask: target, answer: bucket_brute}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: goblin_archer}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=5, d20=12, d6=6, d6=5, d6=1, d6=4]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: cleave}
  - {ask: effort, answer: d20, dice: [d20=1]}
  - {ask: action, answer: backstab}
  - {ask: effort, answer: d20, dice: [d20=11]}
  - expect: quests.the_beacon.completed
