monsters:
  ogre: {name: Ogre, tier: basic, bonus: 0, steps: 30}
  minion: {name: Minion, tier: basic, bonus: 0, easy: true}
heroes:
  stranger: {based_on: sil, name: Stranger}
gear:
  trinket: {name: a trinket}
items:
  oddment: {name: an oddment}
encounters:
  arena: {monsters: [ogre, ogre]}
  watched_arena: {monsters: [{based_on: brute, tags: [contagious]}, minion]}
