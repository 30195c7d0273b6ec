quests:
  night_watch:
    name: The Night Watch
    summary: Stand a watch, for the practice. Always wanted. 5 coin.
    after: [sergeants_wager]
    repeatable: true
    practice: true
    scenes:
      wall:
        text: Haldis hands you a lantern. "Pick your stretch. And use less."
        choices:
          midden: {text: The midden gate, detail: kobolds, next: midden}
          fold: {text: The sheepfold, detail: wolves, next: fold}
          road: {text: The north road, detail: a brute, next: road}
      midden:
        text: At the second hour, a heap of peelings stands up and turns out to be five kobolds.
        fight: {monsters: [kobold, kobold, kobold, kobold, kobold_slinger], distance: 15}
        next: dawn
      fold:
        text: You count the sheep, to pass the time. Two of them are wolves.
        fight: {monsters: [wolf, wolf], distance: 15}
        next: dawn
      road:
        text: A brute has been sent to measure the gate. He has brought a piece of string.
        fight: {monsters: [brute], distance: 15}
        next: dawn
      dawn:
        text: The sky greys, the bell stops, and somebody brings porridge.
        reward: {coin: 5}
        ending: success
