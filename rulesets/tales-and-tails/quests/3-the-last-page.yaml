# Brings a level, the Unwritten, and a boss who must be fought before he can be reached.

quests:
  library:
    name: The Last Page
    summary: The ink is coming from the Library, and so is the silence.
    after: [mill]
    final: true
    scenes:
      door:
        text: >-
          The Library is a hollow oak, nine floors high. Where its door used to be there is a
          door-shaped piece of nothing at all. This is the Unwritten: what is left when a story is
          given up. It asks, quite politely, why you should bother.
        choices:
          answer:
            text: Tell it why
            next: answering
          letterbox:
            text: Hunt for the flap where the books are returned
            next: hunting
      answering:
        test: {name: Answer the Unwritten, stat: warm, difficulty: hard, earns: bravery}
        next: through
        failure: chilled
      hunting:
        test: {name: Find the flap, stat: keen}
        next: through
        failure: chilled
      through:
        text: "{volunteer} finds the way, and you tumble in together on to the mat."
        next: stacks
      chilled:
        text: >-
          In the end you shut your eyes and run through. {volunteer} goes last, and hears a little
          too much of what it has to say.
        befalls: {only_if: target == volunteer, specks: 1}
        next: stacks
      stacks:
        title: The stacks
        text: >-
          Ten thousand books, and every one as white as milk. A moth with slate wings drifts over
          them. On the returns desk, something that used to be the library cat begins to purr.
          It is all rather a lot for a dormouse.
        befalls: {only_if: target == heroes.pim, inflict: [sleepy]}
        tip: >-
          Help can shake a Sleepy friend awake. And under More, "Hope offers" lets a hero spend a
          token after any roll: on a successful Break DP, it breaks one more.
        fight: cat_in_the_stacks
        next: stairs
      stairs:
        title: The stairs
        text: >-
          The stairs wind up and up. On the eighth landing there is a window seat, and a crumpled
          page. It says THE END, crossed out, four hundred times.
        choices:
          rest:
            text: Take a short rest
            rest: short
            next: study
          read:
            text: Smooth out the page
            next: reading
          tend:
            text: See to your Specks first
            tends: true
            hidden: true
            next: stairs
      reading:
        test: {name: Read between the lines, stat: keen, difficulty: heroic}
        next: understood
        failure: study
      understood:
        text: >-
          Very small, in the margin: "If I finish it, they will all go home." He is not wicked. He
          is lonely.
        reward: {hope: kindness}
        next: study
      study:
        title: The top of the tree
        text: >-
          The inkwell on the desk has been overflowing since March. Over it stoops a shape like a
          thundercloud with a beak, sealed in one seamless shell. "QUIET," it says, "PLEASE."
          Even the sound of it leaves a mark.
        shows: quillon
        befalls: {specks: 1}
        tip: >-
          Quillon cannot hear you through that shell, so Break DP has disadvantage. Attack until
          he is at half his HP and it will split. Look after each other.
        fight: quillon_at_his_desk
        next: last_page
      last_page:
        title: The last page
        text: >-
          "I could not think how to end it," says Quillon. "So long as it was not finished, you
          see, I still had everybody in it for company." He holds out the pen.
        choices:
          invite: {text: 'Write: "And then he came down to supper."', next: supper}
          sequel: {text: 'Write: "End of Volume One."', next: volume_two}
      supper:
        text: >-
          And he does. He has the chair by the fire, between a hedgehog and a goose, and when Pim
          opens the storybook the rest of the sentence is there, just where it was left.
        ending: success
      volume_two:
        text: >-
          Quillon looks at it for a long time. "I should need to do research," he says slowly. "I
          should have to come and see you all. Often." Burdock says that the buns come out at six.
        ending: success

encounters:
  cat_in_the_stacks:
    name: Marmalade in the stacks
    creatures: [marmalade, dusk]
    distance: 20
  quillon_at_his_desk:
    name: Quillon at his desk
    creatures: [quillon]
    terrain: lamplight
    features:
      inkwell:
        name: Put the lid on the inkwell
        summary: Quick Action, somebody should have
        cost: quick
        says: Click. All down the valley, the stream begins to clear.
        earns: bravery
