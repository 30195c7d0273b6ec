# Menus, lessons, odds and the top of the retry ladder all read the tiers, so no rule is changed.
tiers:
  mythic: {name: Mythic, rank: 6, dc: 30, ep: 13}

feats:
  sunder_the_hill: {name: Sunder the Hill, tier: mythic, skill: combat, area: 10}

patch:
  - {at: tiers.skilled.dc, set: 14}
  - {at: tiers.advanced.dc, set: 18}
  - {at: tiers.masterful.dc, set: 22}
  - {at: tiers.legendary.dc, set: 26}
