# One quest, from its first scene back to the Keep: trading for initiative.
format: 1
packs: [heros-gambit]
start: campaign_from(quests.the_causeway)
seed: 1
all_dice: true
steps:
  - {ask: choice, answer: reeds}
  - {ask: volunteer, answer: sil}
  - {ask: effort, answer: d20, dice: [d20=8, d6=4, d6=6, d6=3, d6=1]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: kobold_firepot}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: kobold_1}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=20, d20=18]}
  - {ask: action, answer: slash}
  - {ask: effort, answer: d20, dice: [d20=6]}
  - {ask: short_rest, answer: rest, dice: [d6=3, d6=6, d6=1, d6=6]}
  - {ask: hurry, answer: arden}
  - {ask: haste, answer: 3}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: move}
  - {ask: movement, answer: 10}
  - {ask: action, answer: rally}
  - {ask: target, answer: arden}
  - {ask: effort, answer: d20, dice: [d20=5]}
  - {ask: retry, answer: stop}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: kobold_firepot_1}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: kobold_firepot_2}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=20, d20=15, d20=4]}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: firebolt}
  - {ask: queued_feat, answer: spark}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=20, d20=1, d6=1, d6=2, d6=5, d6=3]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: spark}
  - {ask: effort, answer: d20, dice: [d20=14]}
  - expect: quests.the_causeway.completed
