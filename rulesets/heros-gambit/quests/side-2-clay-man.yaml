quests:
  clay_man:
    name: The Clay Man
    summary: The bell's first mould has walked off. 15 coin.
    after: [last_candle]
    repeatable: true
    sideline: true
    practice: true
    scenes:
      pottery:
        text: >
          "A neat little man ordered nine tons of clay," says the potter, "and sent back what he
          didn't use. It hasn't been the same." Two of her largest pots are edging round behind you.
        fight: {monsters: [clay_pot, clay_pot], distance: 10}
        next: pit
      pit:
        text: >
          The rest of it climbs out of the pit, twelve feet tall and dripping, and sets off for the
          kiln. Once it is fired, nothing will dent it.
        tip: >
          You have three rounds. Wet clay takes a step off every blow, so small hits add
          up to nothing. Strike few, and strike hard.
        fight: {monsters: [clay_man], distance: 5, rounds: 3, tactic: heavy_blows}
        next: slumped
        failure: fired
      slumped:
        text: >
          It sits down, and goes on sitting down. Where its heart was lies a bead of bright glass.
        reward: {coin: 15, gear: kiln_glass}
        ending: success
      fired:
        text: It pulls the kiln door shut behind it. The potter looks at what is left in the pit.
        ending: failure

monsters:
  clay_pot: {name: Pot, tier: basic, bonus: -5, speed: 20}
  clay_man: {name: Clay Man, tier: basic, bonus: 0, speed: 20, abilities: [wet_clay]}

abilities:
  wet_clay:
    name: Wet Clay
    when: fight_starts
    affects: enemies
    inflict: [clay_clogged]

conditions:
  clay_clogged: {name: Clogged, modifiers: {damage: -1}}
