monsters:
  kobold: {name: Kobold, tier: basic, bonus: -2, easy: true}
  kobold_slinger: {name: Slinger, tier: basic, bonus: -3, easy: true, range: 30}
  kobold_firepot: {name: Firepot, tier: skilled, bonus: 5, easy: true, range: 20}
  goblin: {name: Goblin, tier: basic, bonus: 0, easy: true}
  goblin_archer: {name: Archer, tier: basic, bonus: -1, easy: true, range: 40}
  skeleton: {name: Skeleton, tier: basic, bonus: -1, easy: true, speed: 20}
  mailed_skeleton: {name: Bone Guard, tier: skilled, bonus: 2, easy: true, soak: 1, speed: 20}
  straw_knight: {name: Straw Knight, tier: basic, bonus: -7}
  wolf: {name: Wolf, tier: basic, bonus: 1, speed: 60}
  tollman: {name: Tollman, tier: basic, bonus: 0, soak: 1, speed: 20}
  brute: {name: Brute, tier: skilled, bonus: 2, soak: 1}
  ironclad: {name: Ironclad, tier: skilled, bonus: 4, soak: 2, speed: 20}
  spider: {name: Spider, tier: basic, bonus: 0, abilities: [spider_venom]}
  acolyte: {name: Acolyte, tier: basic, bonus: 0, abilities: [hold_person]}
  priest: {name: Priest, tier: skilled, bonus: 5, soak: 1, range: 30, abilities: [hold_person]}
  stove_chief: {name: Chief, tier: basic, bonus: 1, soak: 1, speed: 20}
  old_grey: {name: Old Grey, tier: basic, bonus: 2, soak: 1, speed: 60}
