# One quest, from its first scene back to the Keep: mishaps and retries.
format: 1
packs: [heros-gambit]
start: campaign_from(quests.last_candle)
seed: 11
all_dice: true
steps:
  - {ask: choice, answer: runes}
  - {ask: volunteer, answer: lyra}
  - {ask: effort, answer: d20, dice: [d20=7, d6=5, d6=1, d6=1, d6=4]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: slash}
  - {ask: target, answer: skeleton_1}
  - {ask: queued_feat, answer: slash}
  - {ask: target, answer: skeleton_2}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=10, d20=11, d20=18, d20=13]}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: skeleton_3}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: skeleton_4}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=6, d20=18]}
  - {ask: short_rest, answer: rest, dice: [d6=5, d6=1, d6=4, d6=2]}
  - {ask: hurry, answer: sil}
  - {ask: haste, answer: 1}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: cleave}
  - {ask: target, answer: barrow_lord}
  - {ask: queued_feat, answer: slash}
  - {ask: target, answer: skeleton_1}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=15, d20=20]}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: mend}
  - {ask: target, answer: arden}
  - {ask: queued_feat, answer: mend}
  - {ask: target, answer: arden}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=3, d20=17]}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: skeleton_2}
  - {ask: queued_feat, answer: knife}
  - {ask: target, answer: skeleton_3}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=4, d20=19, d20=5, d6=1, d6=1, d6=6, d6=3]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: spark}
  - {ask: effort, answer: d20, dice: [d20=3]}
  - {ask: retry, answer: d20, dice: [d20=11]}
  - expect: quests.last_candle.completed
