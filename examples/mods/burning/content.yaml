conditions:
  burning:
    name: Burning
    tags: [fire]
    each_turn: {harm: 1}
    shake_off: {save: survival, dc: 12}

feats:
  kindle:
    name: Kindle
    tags: [spell, fire]
    tier: basic
    skill: arcana
    range: 30
    harms: false
    inflict: [burning]

abilities:
  clinging_flame: {name: Clinging Flame, when: hits, inflict: [burning]}

patch:
  - {at: heroes.lyra.favourites, append: kindle}
  - {at: monsters.kobold_firepot.abilities, append: clinging_flame}
