monsters:
  # Easy foes, who drop to one telling blow.
  kobold: {name: Kobold, tier: basic, bonus: -2, easy: true}
  kobold_slinger: {name: Slinger, tier: basic, bonus: -3, easy: true, range: 30}
  kobold_firepot: {name: Firepot, tier: skilled, bonus: 5, easy: true, range: 20, attack_tags: [fire]}
  goblin: {name: Goblin, tier: basic, bonus: 0, easy: true}
  goblin_archer: {name: Archer, tier: basic, bonus: -1, easy: true, range: 40}
  skeleton: {name: Skeleton, tier: basic, bonus: -1, easy: true, speed: 20}
  barrow_lord: {name: Old Castellan, tier: skilled, bonus: 1, easy: true, soak: 1, speed: 20}

  # Foes of the smaller quests.
  straw_knight: {name: Straw Knight, tier: basic, bonus: -7, health: hurt}
  wolf: {name: Wolf, tier: basic, bonus: 1, speed: 60}
  tollman: {name: Tollman, tier: basic, bonus: 1, soak: 1, speed: 20, health: wounded}
  stove_chief: {name: Chief, tier: skilled, bonus: 0, soak: 1, speed: 20, health: hurt}
  old_grey: {name: Old Grey, tier: skilled, bonus: 1, soak: 1, speed: 60, health: hurt}
  bucket_brute: {name: Brute, tier: skilled, bonus: 5, soak: 1, health: hurt}
  spider: {name: Spider, tier: skilled, bonus: 1, abilities: [spider_venom]}
  acolyte: {name: Acolyte, tier: basic, bonus: 0, range: 20, abilities: [hold_person]}

  # Foes of the Caves.
  brute: {name: Brute, tier: skilled, bonus: 7, soak: 1}
  bone_guard: {name: Bone Guard, tier: skilled, bonus: 6, easy: true, soak: 1}
  cave_spider: {name: Cave Spider, tier: skilled, bonus: 4, abilities: [spider_venom]}
  ironclad: {name: Ironclad, tier: advanced, bonus: 11, soak: 2, health: wounded}
  priest: {name: Priest, tier: advanced, bonus: 11, soak: 1, range: 30, abilities: [hold_person]}
