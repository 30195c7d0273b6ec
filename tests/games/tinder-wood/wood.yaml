gear:
  ember_blade:
    name: an ember blade
    slot: hand
    rarity: legendary
    weapon: {based_on: sword, name: an ember blade, tags: [fire]}
  cloak: {name: a moss cloak, slot: body, price: 20, resists: [cold], advantage: [initiative]}

items:
  bandage: {name: Bandage, price: 10}
  lantern: {name: Lantern, kept: true, uses: 1, aim: foe, inflict: [lit]}

counters:
  renown: {name: renown}

markups:
  fame: {name: Renown, percent: -10 * counters.renown.value}

rests:
  bind_wounds:
    name: Bind wounds
    at_home: false
    uses: 1
    only_if: is_hurt(target)
    also: {spend: {items: [bandage]}, heal: 4}

encounters:
  bridge: {creatures: [troll], distance: 5}
  ring: {creatures: [inkcap], distance: 20}

quests:
  wood:
    name: Tinder Wood
    deadline: 3
    scenes:
      edge:
        text: A mole offers to show the way.
        reward: {coin: 30, items: [bandage, lantern], gear: ember_blade}
        choices:
          hire: {text: Pay him, spend: {coin: 10, hours: 2}, hires: [mole], next: bridge}
          alone: {text: Go on alone, next: bridge}
      bridge: {fight: bridge, next: ring}
      ring: {fight: ring, reward: {set: {renown: 2}}, ending: success}
