counters:
  applause: {least: -2, most: 5}

markups:
  applause: {name: Applause, percent: -5 * counters.applause.value}

items:
  bandage: {name: a bandage, price: 4}
  brass_ticket: {name: a brass ticket}
  toffee_apple: {name: a toffee apple, inflict: [sugared], price: 8}
  smelling_salts: {name: smelling salts, cure: [drowsing, enchantment], price: 6}
  fire_eaters_oil:
    name: fire-eater's oil
    aim: foe
    range: 15
    zone: {name: burning oil, tags: [fire], affects: enemies, area: 5, rounds: 2, each_turn: {harm: 1}}
    price: 18

slots:
  head: {name: head}

gear:
  fire_eaters_vest: {name: a fire-eater's vest, slot: body, resists: [fire], modifiers: {saves: 1}, price: 25}
  nightcap: {name: a sleepwalker's nightcap, slot: head, immune: [drowsing, strung], price: 20}
  flaming_club: {name: a juggler's torch, slot: hand, attack_tags: [fire]}
  paper_crown: {name: a paper crown, slot: head, modifiers: {soak: 1}, curse: stagestruck}

roll_tables:
  lucky_dip:
    name: Lucky dip
    dice: d8
    repeats: never
    rows:
      1-2: {text: "Bran, and a little more bran.", coin: 1d6}
      3: {items: [toffee_apple]}
      4: {items: [bandage, bandage]}
      5: {items: [fire_eaters_oil]}
      6: {gear: flaming_club}
      7: {gear: paper_crown}
      8: {text: Two parcels have stuck together., roll_on: lucky_dip, rolls: 2}

errands:
  fairground:
    name: The fairground stalls
    description: Remedies, costumes and things on sticks. They buy, too.
    guard: quests.wrestling_tent.completed and today() <= 20
    sells: [bandage, toffee_apple, smelling_salts, fire_eaters_oil]
    sells_gear: [fire_eaters_vest, nightcap]
    buys_at: 40
  dip:
    name: The lucky dip
    description: A prize every time.
    guard: quests.wrestling_tent.completed and today() <= 20
    price: 6
    uses: 6
    per: game
    reward: {roll_on: lucky_dip}
  hire_pike:
    name: Hire Corporal Pike
    description: His sword is yours for one quest.
    guard: quests.wrestling_tent.completed and not in_party(heroes.pike)
    price: 12
    reward: {hires: [pike]}

rests:
  first_aid_tent:
    name: Bind wounds
    description: Heals a step for each bandage
    guard: items.bandage in satchel
    at_home: false
    uses: 1
    then: {heal: 1, spend: {items: [bandage]}, only_if: health_left(target) < full_health(target)}
