quests:
  sergeants_wager:
    name: The Sergeant's Wager
    summary: Haldis bets that you cannot learn anything. Up to 25 coin.
    after: [toll_bridge]
    practice: true
    scenes:
      yard:
        text: >
          "Saw you at the bridge," says Haldis. "Everything you had, every swing. Do that for forty
          years and you'll be exactly this good." She hands {party[1]} a wooden spoon. "Hit the
          post. Use less."
        lessons: [underspending, milestones]
        tip: >
          The menu of dice shows what each die risks and what it can earn. The sweet spot is a need
          just over half the die. Enter takes a good risk for you.
        test: {name: Ring the post, skill: combat}
        next: pells
        failure: pells
      pells:
        text: >
          She kicks a lever. Two straw knights lurch out along a rail, flails turning. "Twenty
          coin says that the three of you can't earn three milestones off them in five rounds."
        tip: >
          They hardly ever hit, so this is the place to dare. A natural 1 still hurts, and it comes
          oftener on a small die.
        fight: {monsters: [straw_knight, straw_knight], distance: 5, rounds: 5}
        next: reckoning
        failure: reckoning
      reckoning:
        text: >
          Haldis picks straw out of her tea, and counts on her fingers. Milestones:
          {quest_milestones}.
        choices:
          collect:
            text: Hold out your hand
            guard: quest_milestones >= 3
            locked: The wager was three milestones
            next: won
          again:
            text: Ask for one more bout
            guard: quest_milestones < 3
            locked: You have already won
            next: rematch
          concede: {text: Call it a day, next: lost}
      rematch:
        text: '"One more. That''s the last of the straw."'
        tip: Try a tier-1 feat on a d8 or a d6.
        fight: {monsters: [straw_knight, straw_knight], distance: 5, rounds: 5}
        next: last_word
        failure: last_word
      last_word:
        text: "She counts again. Milestones: {quest_milestones}."
        choices:
          collect:
            text: Hold out your hand
            guard: quest_milestones >= 3
            locked: The wager was three milestones
            next: won
          concede: {text: Call it a day, next: lost}
      won:
        text: >
          She pays like a woman who has won. "Now do it when they're hitting back. Every fight you
          can afford to, from here to the Caves."
        tip: >
          From here on Enter takes a good risk whenever you can afford to miss, and the d20 when you
          cannot. Use `sheet` to see the tallies, and the story of each point gained.
        reward: {coin: 25, healing: 3}
        ending: success
      lost:
        text: >
          "The last three parties were careful too," she says, and pays you for sweeping up. "Use
          less, every fight you can afford to, or don't go to the Caves."
        tip: From here on Enter takes a good risk whenever you can afford to miss.
        reward: {coin: 5, healing: 3}
        ending: success
