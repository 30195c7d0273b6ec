quests:
  the_pedlar:
    name: The Pedlar of Cures
    summary: He gets to each village one day before the fever does. 20 coin.
    after: [reed_cutters]
    scenes:
      camp:
        text: You find him on a sandbank, sticking labels on jars. Two of the jars stand up.
        fight: {monsters: [jar_man, jar_man], distance: 15}
        next: talk
      talk:
        text: The pedlar has got most of the way under his own cart. "Ask me anything," he says.
        choices:
          cure: {text: Ask what is in the cure, once: true, add: {proof: 1}, next: the_cure}
          maker: {text: Ask who fills the jars, once: true, next: pressed}
          thumb:
            text: Show him the maker's thumb
            once: true
            hidden: true
            at_least: {proof: 2}
            unless: [knows_her_name]
            next: her_name
        fallback: verdict
      the_cure:
        text: '"Water," he says. "Clean, mind you. That is more than they get from her."'
        next: talk
      pressed:
        test: {name: Lean on him, skill: presence}
        next: her_name
        failure: talk
      her_name:
        text: '"Agnes Pell," he whispers. "She was a midwife. She does not care to be reminded."'
        raise: [knows_her_name]
        next: talk
      verdict:
        text: He has run out of things to tell you, and has begun on his childhood.
        choices:
          spare: {text: Let him run, raise: [pedlar_spared], next: dredge}
          arrest: {text: Hand him to the Castellan, detail: 10 more coin, next: bounty}
      bounty:
        reward: {coin: 10}
        next: dredge
      dredge:
        text: His cart has rolled into the channel. Tansy borrows a rake.
        reward: {coin: 20, roll_on: dredgings}
        ending: success
