# One quest, from its first scene back to the Keep: tiers and soak.
format: 1
packs: [heros-gambit]
start: campaign_from(quests.toll_bridge)
seed: 3
all_dice: true
steps:
  - {ask: choice, answer: shame}
  - {ask: volunteer, answer: arden}
  - {ask: effort, answer: d20, dice: [d20=11, d6=1, d6=1, d6=2, d6=1]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: firebolt}
  - {ask: queued_feat, answer: spark}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=6, d20=12]}
  - {ask: action, answer: several}
  - {ask: queued_feat, answer: cleave}
  - {ask: queued_feat, answer: slash}
  - {ask: queued_feat, answer: done}
  - {ask: effort, answer: d20, dice: [d20=12, d20=9]}
  - {ask: action, answer: backstab}
  - {ask: effort, answer: d20, dice: [d20=9]}
  - {ask: retry, answer: stop, dice: [d2=1, d20=15, d6=5, d6=2, d6=5, d6=5]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: cleave}
  - {ask: effort, answer: d20, dice: [d20=19]}
  - expect: quests.toll_bridge.completed
