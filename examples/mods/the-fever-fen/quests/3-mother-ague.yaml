quests:
  mother_ague:
    name: Mother Ague
    summary: End the fever where it is made. 40 coin.
    after: [the_pedlar]
    scenes:
      channels:
        text: The fen has forty channels, and they all look like the last one.
        branches:
          guided: {needs: [pedlar_spared], next: guided}
        fork:
          name: Finding the way
          dice: d6
          rows: {1-3: lost, 4-6: hut}
      guided:
        text: A row of jar labels has been stuck to the alders, each with an arrow and "Sorry".
        next: hut
      lost:
        text: You pass the same dead heron three times. The third time, it has moved.
        befalls: {save: survival, dc: 12, fatigue: 2}
        next: hut
      hut:
        text: >
          The hut stands on stilts, and sweats. An old woman in a grey shawl is ladling something
          into jars. "You look peaky," she says. "You will."
        choices:
          name: {text: Call her Agnes, needs: [knows_her_name], hidden: true, next: named}
          attack: {text: Kick over the pot, next: unnamed}
      named:
        text: The ladle stops. Her lights, which never knew that she had a name, go out.
        befalls: {inflict: [blessed]}
        fight: {monsters: [mother_ague], distance: 15}
        next: morning
      unnamed:
        tip: Wound her, and she will change. Keep something in hand for that.
        fight: {monsters: [mother_ague, wisp, wisp], distance: 15}
        next: morning
      morning:
        text: >
          The hut kneels, and goes under. By morning the water tastes of nothing but mud. Tansy
          pronounces it excellent.
        reward: {coin: 40}
        ending: success
