items:
  draught: {name: a healing draught, heal: 2, price: 15}
  bitter_root: {name: bitter root, fatigue: -4, price: 10}
  fire_flask: {name: a fire flask, tags: [fire], harm: 2, range: 20, price: 25}

slots:
  body: {name: body}
  hand: {name: hand}
  trinket: {name: trinket, holds: 2}

gear:
  tollmans_mail: {name: the tollman's mail, slot: body, owner: arden, soak: 1}
  barrow_blade: {name: the barrow blade, slot: hand, owner: arden, skill: combat, bonus: 1}
  silk_jerkin: {name: a spider-silk jerkin, slot: body, owner: sil, soak: 1}
  pilgrims_beads: {name: the pilgrim's beads, slot: trinket, owner: lyra, skill: faith, bonus: 2}
  ratcatchers_gloves: {name: the ratcatcher's gloves, slot: hand, owner: sil, skill: stealth, bonus: 1}
  kiln_glass: {name: a bead of kiln glass, slot: trinket, owner: lyra, skill: arcana, bonus: 1}
