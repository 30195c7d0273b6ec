grids:
  sturdy:
    rows:
      - [graze, graze, graze, graze, graze, graze, graze, graze, graze, graze]
      - [graze, graze, graze, graze, graze, graze, graze, graze, graze, down]
heroes:
  stranger: {based_on: moth, name: Stranger, grid: sturdy, recruited: false}
foes:
  ogre: {name: Ogre, grid: sturdy, attributes: {smash: 1, flash: 1}}
encounters:
  arena:
    zones: [dining_room, pavement]
    foes:
      one: {foe: ogre, zone: dining_room}
      two: {foe: ogre, zone: dining_room}
