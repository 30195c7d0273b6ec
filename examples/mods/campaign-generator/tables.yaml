# Add a row to any table, or patch a weight, and new campaigns will use it.

patrons:
  miller: {name: Hob the miller, weight: 3, kin: his apprentice, fee: 10}
  drover: {name: Wenna the drover, weight: 3, kin: her youngest, fee: 10}
  abbess: {name: the Abbess of Thorn, weight: 2, kin: her only novice, fee: 15}
  tinker: {name: Old Nan Solder, weight: 2, kin: her third husband, fee: 10}
  jeweller: {name: Master Quillon, kin: his long-suffering clerk, fee: 25}

prizes:
  seed_corn: {name: the seed corn, weight: 3}
  charter: {name: the market charter, weight: 2}
  knucklebone: {name: a saint's knucklebone, weight: 2}
  cheese: {name: a cheese of great age}

sites:
  quarry:
    name: Cold Quarry
    weight: 3
    sight: Half-cut millstones lie about like a giant's small change.
    dwellers: {kobold: 4, kobold_slinger: 2, kobold_firepot: 1}
    distance: 20
  ferry:
    name: Hangman's Ferry
    weight: 3
    sight: The rope is new. Nothing else is.
    dwellers: {goblin: 4, goblin_archer: 2, ogre: 1}
    distance: 15
  moor:
    name: Whistle Moor
    weight: 2
    sight: The wind carries one long note, and something answers it.
    dwellers: {wolf: 3, goblin: 1}
    distance: 30
  orchard:
    name: the Grey Orchard
    weight: 2
    sight: The fruit hangs in bundles, and some of the bundles have boots on.
    dwellers: {spider: 3, kobold: 1}
    distance: 10
  barrows:
    name: the Nine Barrows
    weight: 2
    sight: You count ten.
    dwellers: {skeleton: 4, barrow_wight: 1}
    distance: 15
  priory:
    name: the Drowned Priory
    sight: Candles burn in the nave, a yard under the water.
    dwellers: {skeleton: 3, acolyte: 2}
    distance: 10
  salt_mine:
    name: the Salt Stair
    sight: It goes down in a glitter, and keeps whatever dies on it.
    dwellers: {kobold: 3, goblin: 2, ogre: 1}
    distance: 10

villains:
  widow:
    name: the Tallow Widow
    weight: 2
    monster: tallow_widow
    scheme: She means to put out every hearth in the valley.
    token: a black candle, still warm
    lair: priory
  king:
    name: the King of Scraps
    weight: 3
    monster: king_of_scraps
    scheme: He means to be crowned in the Keep's own hall.
    token: a coin with a badly drawn face
    lair: salt_mine
  huntsman:
    name: the Pale Huntsman
    monster: pale_huntsman
    scheme: He means to hunt the valley's people for one whole night.
    token: a white arrow with a name on it
    lair: moor

monsters:
  ogre: {name: Ogre, tier: skilled, bonus: 2, soak: 1, health: hurt}
  barrow_wight: {name: Wight, tier: skilled, bonus: 2, easy: true, soak: 1, speed: 20}
  tallow_widow: {name: Tallow Widow, tier: skilled, bonus: 1, range: 30, abilities: [hold_person]}
  king_of_scraps: {name: King of Scraps, tier: skilled, bonus: 1, soak: 1, speed: 20}
  pale_huntsman: {name: Pale Huntsman, tier: skilled, bonus: 2, range: 40, speed: 60}

patch:
  - {at: monsters.wolf.plural, set: Wolves}
