heroes:
  stranger: {based_on: arden, name: Stranger, skills: {combat: 30}}
monsters:
  ogre: {name: Ogre, tier: basic, bonus: 0, steps: 20, range: 60}
