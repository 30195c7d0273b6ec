# A person takes the GM's seat, overrules the quest's calls, and plays a foe.
format: 1
packs: [smash-and-flash]
steps:
  - {ask: seat_gm, answer: person}
  - {ask: next_quest, answer: last_orders}
  - {ask: choice, answer: talk}
  - {ask: which_attribute, answer: smarts}
  - {ask: how_hard, answer: hard, said: "Smarts, needing 4"}
  - {ask: who_tries, answer: moth, dice: [6, 6, 6, 1, 1], expect: medkits == 2}
  - {ask: action, answer: wait}
  - {ask: action, answer: wait}
  - {ask: action, answer: wait, said: "Tusk, on the shop floor"}
  - {ask: action, answer: brawl}
  - {ask: target, answer: moth, dice: [6, 6, 1, 1, 1, 1, 5], expect: heroes.moth.trauma == 1}
