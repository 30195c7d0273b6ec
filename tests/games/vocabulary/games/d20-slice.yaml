monsters:
  ogre: {name: Ogre, armour: 10, max_hp: 30, aim: 0, damage: 1}
  minion: {name: Minion, armour: 10, max_hp: 3, aim: 0, damage: 1}
heroes:
  stranger: {based_on: guide, name: Stranger}
gear:
  trinket: {name: a trinket}
items:
  oddment: {name: an oddment}
encounters:
  arena: {monsters: [ogre, ogre]}
  watched_arena: {monsters: [{based_on: brute, tags: [contagious]}, minion]}
patch:
  - {at: heroes.mage.tags, set: []}
