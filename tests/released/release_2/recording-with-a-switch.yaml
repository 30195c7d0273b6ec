format: 1
packs: [smash-and-flash]
start: fight(encounters.noodle_bar)
set: [always_offer_move=true]
seed: 1
all_dice: true
steps:
  - {ask: action, answer: move}
  - {ask: destination, answer: counter}
  - {ask: action, answer: brawl, dice: [d6=2, d6=4, d6=6, d6=3, d6=1, d6=4, d6=6, d6=4, d6=3, d6=6, d6=1, d6=6]}
  - {ask: action, answer: move}
  - {ask: destination, answer: counter}
  - {ask: action, answer: gunfire}
  - {ask: target, answer: clipboard, dice: [d6=3, d6=4, d6=1, d6=6, d6=2, d6=1, d6=1, d6=2, d6=5]}
  - {ask: action, answer: move}
  - {ask: destination, answer: counter}
  - {ask: action, answer: gunfire}
  - {ask: target, answer: clipboard, dice: [d6=3, d6=2, d6=5, d6=3, d6=1, d6=2, d6=5, d6=1, d6=6, d6=6, d6=5, d6=1, d6=4, d6=5, d6=3, d6=3, d6=5, d6=2, d6=1, d6=6, d6=5]}
  - {ask: return_fire, answer: fire, dice: [d6=5, d6=2, d6=6, d6=1, d6=4, d6=1, d6=6]}
  - {ask: action, answer: brawl, dice: [d6=6, d6=3, d6=1, d6=3, d6=1, d6=6, d6=3, d6=1, d6=4, d6=1, d6=4, d6=1]}
  - {ask: destination, answer: stay}
  - {ask: action, answer: gunfire}
  - {ask: target, answer: pinstripe, dice: [d6=5, d6=2, d6=5, d6=1, d6=2, d6=4, d6=1, d6=1, d6=2, d6=4]}
  - {ask: destination, answer: stay}
  - {ask: action, answer: gunfire}
  - {ask: target, answer: pinstripe, dice: [d6=4, d6=6, d6=1, d6=1, d6=1, d6=4, d6=6]}
  - {ask: destination, answer: stay, dice: [d6=2, d6=4, d6=1, d6=3, d6=3, d6=6, d6=6, d6=4, d6=3]}
  - {ask: action, answer: brawl, dice: [d6=1, d6=4, d6=1, d6=6, d6=1, d6=2, d6=6, d6=3, d6=4, d6=3, d6=1, d6=5, d6=2]}
  - {ask: destination, answer: stay}
  - {ask: action, answer: gunfire, dice: [d6=1, d6=1, d6=2, d6=1, d6=5, d6=3, d6=2, d6=1, d6=5, d6=1]}
  - {ask: destination, answer: stay}
  - {ask: action, answer: gunfire, dice: [d6=2, d6=1, d6=1, d6=5]}
  - {ask: destination, answer: stay, dice: [d6=3, d6=4, d6=3, d6=5, d6=6, d6=1]}
  - result: victory
