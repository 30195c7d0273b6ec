heroes:
  stranger: {based_on: sorrel, name: Stranger, max_hp: 40, founder: false}
creatures:
  ogre:
    name: Ogre
    tier: boss
    max_hp: 90
    dodge: 13
    attack: 4
    weapons:
      club: {name: a club, weight: light, stat: might}
  minion: {based_on: ogre, name: Minion}
encounters:
  arena: {creatures: [ogre, {based_on: ogre}], distance: 5}
