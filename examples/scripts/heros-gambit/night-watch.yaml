# One quest, from its first scene back to the Keep: a fight for practice.
format: 1
packs: [heros-gambit]
start: campaign_from(quests.night_watch)
seed: 1
all_dice: true
steps:
  - {ask: choice, answer: midden, dice: [d6=2, d6=4, d6=6, d6=3]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: spark}
  - {ask: target, answer: kobold_1}
  - {ask: effort, answer: d6, dice: [d6=1]}
  - {ask: action, answer: knife}
  - {ask: target, answer: kobold_1}
  - {ask: effort, answer: d6, dice: [d6=4]}
  - {ask: retry, answer: d20, dice: [d20=18, d3=1, d20=3, d3=3, d20=11, d3=3, d20=5, d3=1, d20=15]}
  - {ask: action, answer: slash}
  - {ask: target, answer: kobold_2}
  - {ask: effort, answer: d6, dice: [d6=6]}
  - {ask: milestone_roll, answer: roll, dice: [d6=2]}
  - {ask: milestone_roll, answer: roll, dice: [d6=1, d6=1, d6=2, d6=5, d6=3]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: spark}
  - {ask: target, answer: kobold_3}
  - {ask: effort, answer: d6, dice: [d6=2]}
  - {ask: retry, answer: d20, dice: [d20=9]}
  - {ask: retry, answer: stop, dice: [d3=3, d20=9, d3=2, d20=5, d3=1, d20=12]}
  - {ask: action, answer: knife}
  - {ask: target, answer: kobold_3}
  - {ask: effort, answer: d6, dice: [d6=6]}
  - {ask: milestone_roll, answer: roll, dice: [d6=5]}
  - {ask: milestone_roll, answer: roll, dice: [d6=1]}
  - {ask: action, answer: slash}
  - {ask: target, answer: kobold_4}
  - {ask: effort, answer: d6, dice: [d6=4]}
  - {ask: milestone_roll, answer: roll, dice: [d6=5, d6=3, d6=3, d6=5, d6=2]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: spark}
  - {ask: effort, answer: d6, dice: [d6=1]}
  - {ask: action, answer: slash}
  - {ask: effort, answer: d6, dice: [d6=6]}
  - {ask: milestone_roll, answer: roll, dice: [d6=5]}
  - expect: quests.night_watch.completed
