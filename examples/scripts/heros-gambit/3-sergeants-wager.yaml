# One quest, from its first scene back to the Keep: underspending and milestones.
format: 1
packs: [heros-gambit]
start: campaign_from(quests.sergeants_wager)
seed: 1
all_dice: true
steps:
  - {ask: volunteer, answer: arden}
  - {ask: effort, answer: d6, dice: [d6=2, d6=4, d6=6, d6=3, d6=1]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: knife}
  - {ask: target, answer: straw_knight_1}
  - {ask: effort, answer: d6, dice: [d6=4]}
  - {ask: retry, answer: d20, dice: [d20=18]}
  - {ask: action, answer: slash}
  - {ask: target, answer: straw_knight_1}
  - {ask: effort, answer: d6, dice: [d6=4]}
  - {ask: retry, answer: d20, dice: [d20=3]}
  - {ask: action, answer: spark}
  - {ask: target, answer: straw_knight_1}
  - {ask: effort, answer: d6, dice: [d6=6]}
  - {ask: milestone_roll, answer: roll, dice: [d6=1]}
  - {ask: milestone_roll, answer: roll, dice: [d6=6, d3=3, d20=20, d6=1, d6=6, d6=2, d6=1]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: knife}
  - {ask: effort, answer: d6, dice: [d6=1]}
  - {ask: action, answer: mend}
  - {ask: target, answer: lyra}
  - {ask: effort, answer: d10, dice: [d10=6]}
  - {ask: retry, answer: stop}
  - {ask: action, answer: slash}
  - {ask: effort, answer: d6, dice: [d6=5]}
  - {ask: milestone_roll, answer: roll, dice: [d6=3]}
  - {ask: milestone_roll, answer: roll, dice: [d6=2, d3=2, d20=17, d6=1, d6=2, d6=5, d6=1]}
  - {ask: hurry, answer: nobody}
  - {ask: action, answer: mend}
  - {ask: target, answer: lyra}
  - {ask: effort, answer: d10, dice: [d10=2]}
  - {ask: retry, answer: stop}
  - {ask: action, answer: knife}
  - {ask: effort, answer: d6, dice: [d6=6]}
  - {ask: milestone_roll, answer: roll, dice: [d6=5]}
  - {ask: milestone_roll, answer: roll, dice: [d6=1]}
  - {ask: short_rest, answer: rest}
  - {ask: choice, answer: collect}
  - expect: quests.sergeants_wager.completed
