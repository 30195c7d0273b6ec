monsters:
  drowned_sexton: {based_on: skeleton, name: Drowned Sexton, bonus: 1}

gear:
  bell_clapper: {name: the silver clapper, slot: trinket, owner: lyra, skill: faith, bonus: 1}

quests:
  drowned_bell:
    name: The Drowned Bell
    summary: Something tolls under the mere, and the cows have gone dry. 12 coin.
    scenes:
      shore:
        text: >
          The old chapel went under when the mill dam was built. On a still day you can see its
          roof, and today you can see the bell swinging.
        choices:
          dive: {text: Dive for the bell, next: dive}
          pray: {text: Say the evening prayer from the bank, next: pray}
          leave: {text: Leave it to the cows, next: home}
      dive:
        test: {name: Hold your breath, skill: survival}
        next: silence
        failure: sexton
      pray:
        test: {name: Call the last service, skill: faith}
        next: silence
        failure: sexton
      sexton:
        text: The sexton wades out of the reeds, sixty years late for supper and in no mood for you.
        fight: {monsters: [drowned_sexton], distance: 10}
        next: silence
      silence:
        text: The bell tolls once more, and drops its clapper in the shallows at your feet.
        reward: {coin: 12, gear: bell_clapper}
        ending: success
      home:
        text: It tolls behind you all the way back.
        ending: failure
