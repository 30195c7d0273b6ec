# Teaches tests, Break DP, Hope Tokens, defensive rolls and the short rest.

quests:
  orchard:
    name: Ink in the Orchard
    summary: Something is staining the apples.
    scenes:
      inn:
        text: >-
          It is story night at the Kettle & Crumb, and Pim the dormouse has stopped in the middle
          of a sentence. The rest of the page is blank. It was not blank yesterday. Burdock the
          badger puts down his tray of buns. Sorrel the vixen, who has just brought the post, says
          that half the letters were empty too.
        tip: >-
          You play all three heroes. Enter always does the usual thing. Use `sheet` at any time to
          meet the party. In a terminal, `help` lists more.
        next: goose
      goose:
        text: >-
          Then Mrs Puddle the goose comes in, backwards. There is ink on her feathers, and it is
          moving. "I have been in the orchard," she says, "and I cannot remember what I am for."
        shows: mrs_puddle
        choices:
          comfort:
            text: Sit her by the fire, and remind her who she is
            next: comforted
          study:
            text: Take a close look at that ink
            next: studying
      comforted:
        text: >-
          You tell her about her pond, her nine goslings and her views on the price of barley. By
          the barley, she is interrupting. The stains stop spreading.
        reward: {hope: kindness}
        next: windfalls
      studying:
        test: {name: Read the ink, stat: clever, difficulty: easy}
        next: studied
        failure: smudged
      studied:
        text: >-
          The stain is made of tiny letters, all crossed out. {volunteer} reads a few aloud, and
          they fade. So it can be talked to! Everyone feels better for knowing.
        reward: {hope: creativity}
        next: windfalls
      smudged:
        text: >-
          {volunteer} learns that the ink is cold, and does not come off a nose. You tuck Mrs
          Puddle under a blanket and fetch your coats.
        next: windfalls
      windfalls:
        title: Under the apple trees
        text: >-
          Every apple in the orchard is black. Something the size of a loaf is charging the trees,
          one by one, bristling with scales like dark glass. It is wearing Teasel's scarf.
        shows: teasel
        tip: >-
          Teasel is not your enemy: the ink is. Its armour is counted in Darkness Points (DP), and
          no weapon can touch those. Each hero's Calling has an ability that can. Break both DP to
          set him free. Heroes walk into range by themselves.
        fight: teasel_in_the_windfalls
        next: loft_door
      loft_door:
        title: A trail of drips
        text: >-
          Teasel points a shaking paw at the apple loft. "It dripped on me from up there. That's
          Old Bobbin's house." The ladder is gone, and the door is webbed shut.
        tip: >-
          Kindness, bravery, bright ideas and freeing creatures all earn Hope Tokens. When one
          could turn a failed roll, even a friend's, you will be asked.
        choices:
          climb:
            text: Climb the pear tree to the window
            next: climbing
          heave:
            text: Put a shoulder to the door
            next: heaving
      climbing:
        test: {name: Climb the pear tree, stat: swift, earns: bravery}
        next: inside
        failure: tangled
      heaving:
        test: {name: Heave the door open, stat: might, earns: bravery}
        next: inside
        failure: tangled
      inside:
        text: "{volunteer} is inside in a moment, and waves the others after."
        next: loft
      tangled:
        text: "{volunteer} arrives all at once, upside down, in a web."
        befalls: {only_if: target == volunteer, inflict: [stuck], turns: 2}
        next: loft
      loft:
        title: The apple loft
        text: >-
          Old Bobbin knits the valley's socks. Now she hangs from the rafters in a coat of black
          scales, knitting one enormous sock with no way in or out. All eight eyes turn to you.
        tip: >-
          Scenery is on the menu too. Using it is a Quick Action, so you keep your Action. When a
          hit threatens worse than a bruise, you choose how to resist. Each hero has
          a knack, last on the menu: Burdock takes the blows, Sorrel makes DP easier to break,
          and Pim keeps everyone going.
        fight: bobbin_in_the_loft
        next: socks
      socks:
        title: Loose ends
        text: >-
          "It came in the water," says Old Bobbin, pressing things into your paws. "I washed my
          wool below the mill, and after that all I could think was: why finish anything?"
        reward: {coin: 32, items: [honey_bun]}
        ending: success

encounters:
  teasel_in_the_windfalls:
    name: Teasel in the windfalls
    creatures: [teasel]
  bobbin_in_the_loft:
    name: Old Bobbin in the loft
    creatures: [old_bobbin]
    distance: 20
    terrain: cobwebs
    features:
      shutters:
        name: Open the shutters
        summary: Quick Action, lets in the moon
        cost: quick
        says: Moonlight falls on a shelf of small, neat socks. Old Bobbin hesitates.
        inflict: [inspired]
