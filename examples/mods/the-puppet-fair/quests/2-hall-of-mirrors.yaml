tags:
  mirrors: {name: mirrors, modifiers: {attacks: -1}}

quests:
  hall_of_mirrors:
    name: The Hall of Mirrors
    summary: The fortune teller's booth is shut, and there is knocking from the tent behind it. 20 coin.
    after: [wrestling_tent]
    sideline: true
    deadline: 20
    scenes:
      door:
        text: A sign says CLOSED FOR YOUR OWN GOOD. Behind it, somebody is swearing in three languages.
        test: {name: Find the way through the glass, skill: arcana}
        next: middle
        failure: lost
      lost:
        text: You spend an hour apologising to yourselves.
        befalls: {fatigue: 1}
        next: middle
      middle:
        text: >
          A woman is tied to a chair, in front of forty more women tied to chairs. A barrel organ is
          playing itself. Something sweet drifts through the air, and then a knife does.
        tip: The organ's tune spoils every roll within 15 feet of it. Wood burns.
        fight:
          monsters: [barrel_organ, knife_thrower, floss_seller]
          distance: 15
          surroundings: [mirrors]
        reward: {coin: 20, roll_on: lucky_dip, add: {applause: 1}}
        next: zorina
      zorina:
        text: >
          "I foresaw this," says Madame Zorina, "but not the gag." She rubs her wrists. "He carves them
          from life, and what is left over forgets its name. The boy goes on tomorrow night."
        choices:
          ask: {text: Ask her to come with you, joins: [zorina], next: home}
          fortune:
            text: Ask for your fortunes instead
            reward: {text: '"Long lives," she says, not quite meeting your eye.', gear: nightcap}
            next: home
      home: {ending: success}
