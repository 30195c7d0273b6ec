grids:
  sturdy: {rows: [[graze, graze, graze, graze, graze, graze], [graze, graze, graze, graze, graze, down]]}
foes:
  ogre: {name: Ogre, grid: sturdy, attributes: {smash: 3, flash: 2}}
  minion: {name: Minion, grid: regular, attributes: {smash: 2, flash: 2}, gun: pistol}
heroes:
  stranger: {based_on: moth, name: Stranger, recruited: false}
gear:
  trinket: {name: a trinket}
items:
  oddment: {name: an oddment}
encounters:
  arena:
    zones: [dining_room, pavement]
    foes:
      one: {foe: ogre, zone: dining_room}
      two: {foe: ogre, zone: dining_room}
  watched_arena:
    zones: [dining_room, pavement]
    foes:
      one: {foe: {based_on: bruiser, tags: [contagious]}, zone: dining_room}
      two: {foe: minion, zone: dining_room}
