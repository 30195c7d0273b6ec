# Teaches attacks and yielding, Shadow Specks, and a first creature in Full Armor.

quests:
  mill:
    name: The Mill That Stopped
    summary: The stream runs black, and has frozen in June.
    after: [orchard]
    scenes:
      bridge:
        text: >-
          You follow the black water upstream as far as the footbridge, where two magpies have put
          up a sign. It says TOLL: EVERYTHING. There is not a spot of ink on either. They are just
          like this.
        choices:
          stare:
            text: Walk straight at them, without blinking
            next: staring
          spelling:
            text: Tell them that they have spelled it wrong
            next: bluffing
      staring:
        test: {name: Stare them down, stat: brave, earns: bravery}
        next: flustered
        failure: scuffle
      bluffing:
        test: {name: Keep a straight face, stat: clever, earns: creativity}
        next: flustered
        failure: scuffle
      flustered:
        text: >-
          Filch looks at his sister. Tuppence looks at the sign. While they are arguing,
          {volunteer} pulls Filch's hat down over his eyes.
        besets:
          filch: {inflict: [blinded], turns: 2}
        next: scuffle
      scuffle:
        title: The toll bridge
        text: '"Get their buttons!" cries Filch.'
        tip: >-
          The magpies have no DP, so this is a job for Attack: d20 + a stat against Dodge. Mettle
          softens each hit. Nobody dies in this game; at 0 HP, they yield. Use `foes` to size
          them up.
        fight: magpies_on_the_bridge
        next: truce
      truce:
        title: A truce
        text: >-
          The magpies' nest is on the mill roof, it turns out, under a foot of ice, and they have
          not eaten since it froze. Filch pushes the toll box toward you with one foot.
        choices:
          share:
            text: Leave them the box, and your sandwiches
            detail: a kindness
            next: shared
          take:
            text: Take the box
            detail: "{money(45)}"
            next: taken
      shared:
        text: >-
          Nobody has ever given them anything on purpose. Tuppence rummages, and gives you
          something back.
        reward: {hope: kindness, items: [pepper_drop]}
        next: bank
      taken:
        text: It is mostly buttons, but not all.
        reward: {coin: 45}
        next: bank
      bank:
        text: Round the bend, the air is cold enough to ring. There is a dry spot under a willow.
        choices:
          rest:
            text: Take a short rest
            rest: short
            next: millpond
          press_on: {text: Press on, next: millpond}
          tend:
            text: See to your Specks first
            tends: true
            hidden: true
            next: bank
      millpond:
        title: The millpond
        text: >-
          The wheel stands still in a pond of black ice. Something long uncoils from it, plated
          from nose to tail, and you would never know who it was but for the smell of flour.
          Burdock steps forward to say good evening, and is Frozen to the spot.
        shows: miller_weir
        befalls: {only_if: target == heroes.burdock, inflict: [frozen]}
        tip: >-
          Some hits leave a Shadow Speck, and so does dropping to 0 HP. With three, a hero is
          Overwhelmed; if all three heroes are, you lose. A friend's Help lifts a Speck with no
          roll, and so does a Hope Token. Pim's Tale of Us helps everyone to resist.
        fight: weir_on_the_ice
        next: thaw
      thaw:
        title: The thaw
        text: >-
          Miller Weir wrings out her whiskers. "It's running down from the Library," she says.
          "Nobody has seen Quillon since he sat down to write the last page of his book. That was
          in March." She pays you for a week's lost flour, and will not hear a word about it.
        reward: {coin: 60}
        ending: success

encounters:
  magpies_on_the_bridge:
    name: The magpies on the bridge
    creatures: [filch, tuppence]
    distance: 15
  weir_on_the_ice:
    name: Miller Weir on the ice
    creatures: [miller_weir]
    terrain: black_ice
    features:
      dinner_bell:
        name: Ring the dinner bell
        summary: Quick Action, she has never once missed it
        cost: quick
        says: Clang! Somewhere inside all that armour, a stomach rumbles.
        earns: creativity
