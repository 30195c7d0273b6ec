monsters:
  marionette: {name: Marionette, tier: basic, bonus: -2, easy: true, tags: [wooden]}

  dancing_bear:
    name: Bear
    tier: basic
    bonus: 1
    reactions:
      - {name: Hug, when: hits, guard: "not has_condition(user, hugging)", inflict: [hugged]}

  strongman:
    name: Strongman
    tier: basic
    bonus: 2
    speed: 20
    each_turn: {name: Troll Blood, heal: 1, only_if: health_left(user) < full_health(user)}
    reactions:
      - {name: Singed Hide, when: is_harmed, with: [fire], affects: user, inflict: [scorched]}
      - {name: Heave, when: hits, save: survival, dc: 12, push: 10}

  knife_thrower:
    name: Knife Thrower
    tier: basic
    bonus: 0
    range: 20
    health: hurt
    reactions:
      - {name: Near Miss, when: hits, save: stealth, dc: 11, inflict: [bleeding]}

  floss_seller:
    name: Floss Seller
    tier: basic
    bonus: -2
    easy: true
    reactions:
      - name: Poppy Floss
        when: instead_of_attack
        within: 10
        recharge: 5
        save: survival
        dc: 12
        inflict: [drowsing]

  barrel_organ:
    name: Barrel Organ
    tier: basic
    bonus: -5
    speed: 0
    health: wounded
    tags: [wooden]
    auras: [{name: That Tune, affects: enemies, within: 15, modifiers: {rolls: -2}}]

  showman:
    name: Showman
    tier: basic
    bonus: 4
    range: 30
    steps: 12
    reactions:
      overture:
        name: Overture
        when: fight_starts
        summon: [marionette, marionette]
        affects: summoned
        inflict: [dangling]
      pull_the_strings:
        name: Pull the Strings
        tags: [spell]
        when: instead_of_attack
        every: 3
        save: presence
        dc: 12
        inflict: [strung]
      varnish:
        name: Varnish
        tags: [spell]
        when: instead_of_attack
        uses: 1
        save: survival
        dc: 12
        inflict: [stiffening]
      encore:
        name: Encore
        when: turn_ends
        whose: enemy
        uses: 2
        per: round
        guard: has_condition(user, unmasked)
        within: 10
        attacks: 1
      old_trouper: {name: Old Trouper, when: would_fail_save, uses: 1, cancels: true}
      second_act:
        name: Second Act
        when: is_harmed
        guard: health_left(user) <= 6
        uses: 1
        affects: user
        opening: His face swings open on a brass hinge. There is nobody working him at all.
        cure: [bleeding]
        inflict: [unmasked]
