monsters:
  bog_troll: {name: Bog Troll, tier: advanced, bonus: 2, soak: 0, speed: 60}
  bog_whelp: {name: Whelp, tier: basic, bonus: 3, easy: true}

encounters:
  bog: {monsters: [bog_troll, bog_whelp, bog_whelp]}
