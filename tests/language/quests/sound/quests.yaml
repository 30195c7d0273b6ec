quests:
  toll:
    name: The Toll
    final: true
    scenes:
      bridge:
        text: "The troll wants {price} coin."
        tip: A guard keeps a choice closed.
        choices:
          pay:
            text: Pay
            guard: purse >= price
            locked: "You have only {purse}"
            effect: purse -= price
            next: across
          wade: {text: Wade, next: across}
      across:
        reward: {text: Dry land at last.}
        ending: success
