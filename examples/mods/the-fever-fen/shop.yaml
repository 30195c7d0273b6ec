items:
  willow_tea: {name: willow tea, heal: 1, cure: [feverish], price: 8}
  marsh_light: {name: a bottled marsh light, aim: foe, range: 20, area: 10, dc: 20, inflict: [stunned], price: 12}

gear:
  eelskin_coat: {name: an eelskin coat, owner: tansy, soak: 1, price: 30}

errands:
  tansys_barrow:
    name: Tansy's barrow
    description: Remedies from the fen, now that the reed cutters can fetch them.
    guard: flags.cutters_saved.raised
    sells: [willow_tea, marsh_light]
    sells_gear: [eelskin_coat]
  sick_ward:
    name: Help in the sick ward
    description: A day's work. Sister Oswin will remember it.
    guard: quests.reed_cutters.completed
    once: true
    days: 1
    reward: {text: "You carry basins, and learn which cottages bought a jar.", add: {proof: 1}}

roll_tables:
  dredgings:
    name: Dredging
    dice: d%
    rows:
      01-40: {text: "The rake brings up a boot, and then the other boot."}
      41-80: {text: The rake brings up a purse., coin: 10}
      81-00: {text: "The rake brings up a flask, still corked.", items: [willow_tea]}
