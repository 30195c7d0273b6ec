# Everyone whom the party meets, and the ground that they meet on.

creatures:
  mrs_puddle:
    name: Mrs Puddle
    tier: minor
    stage: first_marks
    mood: neutral
    max_hp: 8
    dodge: 10
    attack: 2

  teasel:
    name: Teasel
    tier: minor
    stage: scales_grow
    stats: {might: 1}
    max_hp: 9
    dodge: 10
    attack: 2
    max_dp: 2
    weapons:
      prickles: {name: glassy prickles, weight: light, stat: might}
    glimpses:
      1: A wet black nose pokes out through the crack, and sniffs.
    parting: >-
      In the middle of the black splinters sits a small, round, embarrassed hedgehog. "I only
      came for a windfall," he says.

  old_bobbin:
    name: Old Bobbin
    tier: standard
    stage: scales_grow
    stats: {might: 1, swift: 2}
    max_hp: 16
    dodge: 12
    mettle: 1
    attack: 3
    max_dp: 4
    weapons:
      web:
        name: a tarry web
        weight: light
        stat: swift
        reach: 30
        against: snares
        dc: difficulties.hard.dc
        inflict: [stuck]
        turns: 2
      bite:
        name: a bitter bite
        weight: standard
        stat: might
        against: poison
        dc: difficulties.normal.dc
        also: {name: the venom, tags: [poison], harm: d4}
    glimpses:
      3: The needles falter. She has dropped a stitch.
      1: '"Knit one," says a small voice, far inside. "Purl... what was it?"'
    parting: >-
      The spider counts her legs, twice. "Oh, my dears," she says. "Did I make all this? And not
      one stitch of it straight."

  filch:
    name: Filch
    tier: standard
    stats: {swift: 2}
    max_hp: 13
    dodge: 11
    attack: 3
    weapons:
      mirror:
        name: a flashing mirror
        weight: light
        stat: swift
        reach: 30
        against: illusions
        dc: difficulties.normal.dc
        says: "{target} sees nothing but spots."
        inflict: [blinded]
        turns: 2
      beak: {name: a sharp beak, weight: standard, stat: swift}
    parting: '"Mind the feathers!" he squawks. "It was only a suggested toll."'

  tuppence:
    name: Tuppence
    tier: minor
    stats: {swift: 1}
    max_hp: 8
    dodge: 10
    attack: 2
    weapons:
      teaspoon: {name: a stolen teaspoon, weight: light, stat: swift}
    parting: She drops the spoon. "It was his idea," she says.

  miller_weir:
    name: Miller Weir
    tier: boss
    stage: full_armor
    stats: {might: 3, brave: 2}
    max_hp: 28
    dodge: 13
    mettle: 1
    attack: 5
    max_dp: 7
    weapons:
      black_frost:
        name: a breath of black frost
        weight: light
        stat: brave
        reach: 30
        dark: true
        sweeping: true
        tags: [cold]
        against: ice
        dc: difficulties.normal.dc
        inflict: [frozen]
      ink_fangs: {name: dripping fangs, weight: standard, stat: might, shadowy: true}
      tail:
        name: a tail like an oar
        weight: heavy
        stat: might
        against: knockback
        dc: difficulties.normal.dc
        push: 15
    glimpses:
      5: A plate drops on to the ice. There is brown fur under it.
      3: '"Six sacks for the inn," she growls, and seems surprised. "By Tuesday."'
      1: She is pulling at the scales herself now, with both paws.
    parting: >-
      The armour slides off like snow from a roof, and leaves an otter in a floury apron. Behind
      her the wheel groans, drips, and begins to turn.

  dusk:
    name: Dusk
    tier: minor
    stage: scales_grow
    stats: {swift: 1}
    max_hp: 8
    dodge: 11
    attack: 2
    max_dp: 2
    weapons:
      wing_dust:
        name: a puff of wing dust
        weight: light
        stat: swift
        reach: 15
        against: confusion
        dc: difficulties.hard.dc
        says: "{target} cannot think what day it is."
        inflict: [sleepy]
    freed_mood: neutral
    parting: The moth says nothing at all, and goes to look at a lamp.

  marmalade:
    name: Marmalade
    tier: standard_plus
    stage: scales_grow
    stats: {might: 2, swift: 3, warm: 2}
    max_hp: 22
    dodge: 13
    mettle: 1
    attack: 4
    max_dp: 4
    weapons:
      purr:
        name: a bone-deep purr
        weight: light
        stat: warm
        reach: 30
        sweeping: true
        against: charm
        dc: difficulties.hard.dc
        says: "{target} has never seen a nicer cat."
        inflict: [charmed]
        turns: 2
      claws: {name: inky claws, weight: standard, stat: might, shadowy: true}
    glimpses:
      2: A ginger ear appears, and swivels toward the sound of its name.
    freed_mood: neutral
    parting: The library cat washes one ginger paw, and lets it be known that he meant to do that.

  quillon:
    name: Quillon
    tier: boss
    stage: full_armor
    stats: {might: 3, swift: 1, clever: 3, warm: 1}
    max_hp: 30
    dodge: 13
    mettle: 1
    attack: 5
    max_dp: 10
    reactions:
      shell: {name: an obsidian shell, when: fight_starts, inflict: [shelled]}
    weapons:
      hush:
        name: the Great Hush
        weight: light
        stat: clever
        reach: 60
        dark: true
        sweeping: true
        tags: [spell]
        against: unwritten
        dc: difficulties.hard.dc
        specks: 1
      talons:
        name: talons like pen nibs
        weight: heavy
        stat: might
        shadowy: true
        difficulty: hard
      glare:
        name: a look over his spectacles
        weight: standard
        stat: clever
        reach: 60
        against: fear
        dc: difficulties.normal.dc
        push: 15
    glimpses:
      8: '"GO AWAY," he says. "I AM NEARLY FINISHED."'
      6: Far below, a word comes back to a page. Then a whole sentence.
      4: '"Is that young Pim? YOU HAVE A BOOK OVERDUE."'
      2: '"Please," he says, in quite an ordinary voice. "I do not know how to stop."'
    parting: >-
      The scales fall as a rain of small black letters, and every one of them runs back to its
      book. What is left is an old owl, blinking, with a pen in his foot.

terrains:
  cobwebs:
    name: Cobwebs
    summary: Swift rolls have disadvantage, and trembling threads give Keen rolls advantage.
    favours: [keen]
    hinders: [swift]
  black_ice:
    name: Black ice
    summary: as each round begins, anyone out on the pond (20 ft or beyond) is Frozen.
    each_round: {only_if: target.position >= 20, inflict: [frozen]}
  lamplight:
    name: Lamplight
    summary: Warm rolls have advantage.
    favours: [warm]
