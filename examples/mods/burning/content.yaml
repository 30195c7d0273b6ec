feats:
  kindle:
    name: Kindle
    description: the foe burns until it beats out the flames
    tier: basic
    skill: arcana
    range: 30
    harms: false
    on_success: set_alight(target)

abilities:
  clinging_flame:
    name: Clinging Flame
    description: A hit that gets past soak sets its target on fire.
    on_hit: |
      if steps > 0:
          set_alight(target)

patch:
  - {at: heroes.lyra.favourites, append: kindle}
  - {at: monsters.kobold_firepot.abilities, append: clinging_flame}
