creatures:
  ogre:
    name: Ogre
    tier: boss
    max_hp: 30
    dodge: 13
    mettle: 1
    attack: 4
    weapons:
      club: {name: a club, weight: light, stat: might}
  minion: {based_on: tuppence, name: Minion}
heroes:
  stranger: {based_on: sorrel, name: Stranger, founder: false}
gear:
  trinket: {name: a trinket}
items:
  oddment: {name: an oddment, aim: any_hero}
encounters:
  arena: {creatures: [ogre, {based_on: ogre}]}
  watched_arena: {creatures: [{based_on: filch, tags: [contagious]}, minion]}
