slots:
  arm: {name: arm}

gear:
  shield: {name: a shield, slot: arm, modifiers: {defence: 2}, price: 15}
  fire_brand: {name: a burning brand, slot: arm, attack_tags: [fire], modifiers: {damage: 1}}

items:
  potion: {name: a potion, heal: 2d4 + 2, price: 10}

errands:
  store: {name: The store, description: Buys and sells., sells_all: true, buys_at: 50}
  hire_guide: {name: Hire a guide, price: 10, summon: [guide]}

rests:
  breather: {name: A breather, at_home: false, uses: 1, heal: d8}
  night: {name: A night's sleep, days: 1, heal: full_health(user), description: Full HP.}

encounters:
  raiders: {monsters: [brute, hexer]}

quests:
  ford:
    name: Raiders at the ford
    scenes:
      ford:
        text: Two raiders are counting the ferryman's takings.
        fight: raiders
        reward: {coin: 2d6, gear: fire_brand}
        ending: success
  camp:
    name: The raiders' camp
    after: [ford]
    final: true
    scenes:
      camp:
        text: The rest of them are at supper.
        fight: {monsters: [brute, brute]}
        ending: success
