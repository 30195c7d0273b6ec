# The finale: a BDH's last action, and a machine with a trauma grid of its own.

zones:
  walkway: {name: the walkway, location: on the walkway}
  mast_deck: {name: the mast deck, location: on the mast deck}

covers:
  sluice_gear: {name: the sluice gear, type: heavy, zone: walkway}
  sandbags: {name: the sandbags, type: heavy, zone: mast_deck}

encounters:
  dam:
    name: The top of the dam
    zones: [walkway, mast_deck]
    foes:
      bailiff: {foe: walker, zone: mast_deck}
      spotter: {foe: guard, name: Spotter, zone: mast_deck, cover: sandbags}
      loader: {foe: guard, name: Loader, zone: mast_deck, cover: sandbags}
    opening: |
      add_member(heroes.deacon)
      fill_boxes(heroes.deacon, 6)

quests:
  high_water:
    name: High Water
    summary: Friday. One mast, one key, and one try.
    after: [the_ledger]
    final: true
    scenes:
      old_friend:
        text: >-
          Deacon is waiting by the van at dawn, in the good coat, with the enormous revolver
          he calls Last Rites. He taught all of you this trade and retired from it twice.
          "I hear there is a dam," he says. "I have always wanted to see the view."
        choices:
          reyes:
            text: Call Captain Reyes, who owes you her life
            guard: '"reyes" in spared'
            locked: You did not save her in the vault
            next: favour
          ram: {text: Ram the gate with the van, next: ram}
      favour:
        text: >-
          "My mother is on that list," says Reyes, and hangs up. The gate is open when you get
          there, and someone has left a bag beside it.
        reward: {text: You gain a medkit and a grenade., medkits: 1, grenades: 1}
        next: summit
      ram:
        test: {name: Ram the gate, attribute: flash, difficulty: normal, using: van}
        next: summit
        failure: crash
      crash:
        text: The gate goes down, eventually, and takes the windscreen with it.
        mishaps:
          - {to: gear.van, crit_dice: 3}
          - {to: ace(flash), crit_dice: 2}
        next: summit
      summit:
        title: The top of the dam
        text: >-
          What you took for a pump house stands up. It has four legs, a cannon, and BAILIFF
          stencilled on its chest, and the cannon is pointing at {ace(smarts)}. Deacon, who has
          not hurried in twenty years, is somehow standing in the way when it fires.
        lessons: [bleedout, last_stands]
        fight: dam
        next: mast
        failure: dry
      mast:
        text: >-
          {ace(smarts)} climbs over the wreck and plugs in the key. It takes four seconds.
          Far below, one street after another, eleven thousand meters roll back to zero.
        next: supper
      supper:
        title: Friday night
        text: >-
          Every tap in Low Meridian is running, and children are doing unwise things with a
          hydrant. Auntie Oke sets out four bowls.
          {"Nobody touches the fourth. It sits by the good coat, steaming, "
          "and has the best view in the house."
          if heroes.deacon.vitality == dead
          else "Deacon, more bandage than man, announces his third retirement. "
          "Nobody writes it down."}
        ending: success
      dry:
        text: >-
          The key goes over the edge of the dam, turning in the light. At noon, all over Low
          Meridian, the taps cough and stop.
        ending: failure
