# Teaches extended actions, and that things have trauma grids too.

quests:
  wheels:
    name: Wheels
    summary: A vault job needs a van. Yours is in Halcyon's impound lot.
    after: [last_orders]
    scenes:
      fence:
        text: >-
          The van has sat behind four metres of fence since the business with the mayor's
          koi. There is one gate, one sleepy clerk, and a great many cameras.
        choices:
          forge: {text: Forge a release order, next: forge}
          climb: {text: Go over the fence, next: climb}
      forge:
        test: {name: Forge the order, attribute: smarts, difficulty: normal}
        next: ignition
        failure: spotted
      climb:
        test: {name: Climb the fence, attribute: smash, difficulty: normal}
        next: ignition
        failure: spotted
      spotted:
        text: A siren starts up, and a sentry gun stitches the van from end to end.
        mishaps: [{to: gear.van, crit_dice: 3}]
        next: ignition
      ignition:
        text: >-
          It starts on the third kick. You leave by the gate, which is shut, and two company
          cruisers swing in behind you.
        mishaps: [{to: gear.van, crit_dice: 3}]
        next: chase
      chase:
        title: The chase
        lessons: [extended_actions]
        test:
          name: Lose the cruisers
          attribute: flash
          difficulty: normal
          extended: true
          using: van
          consequence: breakage
        next: garage
        failure: canal
      garage:
        text: >-
          Through the fish market, down the cathedral steps, and into a car wash with the
          lights off. The sirens go by. The van ticks, drips, and sheds a bumper.
        test: {name: Repair the van, attribute: smarts, difficulty: easy}
        next: repaired
        failure: glovebox
      repaired:
        text: An hour with a welding torch clears every box on the van's grid.
        repairs: [van]
        next: glovebox
      glovebox:
        text: The impound clerks never did find the compartment under the spare wheel.
        lessons: [grenades]
        reward: {text: "{ace(flash)} gains two grenades.", grenades: 2}
        ending: success
      canal:
        text: >-
          The bridge turns out to be up. You swim home, and Halcyon tows the van back to the
          lot, where they are kind enough to hammer it straight for auction.
        repairs: [van]
        ending: failure
