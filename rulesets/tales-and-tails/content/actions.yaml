# What every hero can do on a turn, in the order of the menu.

actions:
  attack:
    name: Attack
    summary: "{hero.weapon.weight.die}{signed(hero.stats[hero.weapon.stat])} off HP, not DP"
    aim: foe
    weapon: hero.weapon
  defend:
    name: Defend
    summary: +2 Dodge until your next turn
    effect: |
      apply defending to hero
      say "{hero} is Defending, with Dodge {dodge(hero)}."
  help:
    name: Help
    summary: lift a Speck, wake, free, or give advantage
    aim: friend
    range: 5
    effect: help(hero, target)
  use_item:
    name: Use Item
    summary: '{join(usable_items(hero), ", ")}'
    # The item that is chosen pays for itself.
    cost: free
    offered: can_pay(hero, action) and (satchel != [] or hero.in_hand != none)
    blocked: '{"Drawing one needs your Quick Action" if usable_items(hero) == [] else ""}'
    effect: |
      let item = ask which_item(hero, usable_items(hero))
      if item != none:
          perform(hero, item)
  team_combo:
    name: Team Combo
    summary: Quick Action, +2 for you and a friend
    cost: quick
    aim: friend
    offered: team_combos
    effect: coordinate(hero, target)
  hero_move:
    name: Hero Move
    summary: once a quest, succeed without a roll
    cost: free
    offered: has_hero_move(hero) and can_pay(hero, action)
    effect: make_hero_move(hero)
  shed_speck:
    name: Spend Hope
    summary: a Hope Token removes a Speck, and costs no Action
    cost: free
    offered: burdened() != []
    while_overwhelmed: true
    effect: |
      let holder = ask whose_speck()
      if holder != none:
          hope_away_speck(holder)
  more:
    name: More
    summary: Move, Quick Actions, and other uses of Hope
    cost: free
    offered: not shows_all(hero)
    effect: whole_menu = true
  move:
    name: Move
    summary: "{feet_left(hero)} ft left, before or after your Action"
    cost: free
    offered: feet_left(hero) > 0
    tucked_away: true
    while_overwhelmed: true
    effect: move(hero, ask stride(hero))
  shout:
    name: Shout
    summary: Quick Action, draws attacks to you
    cost: quick
    tucked_away: true
    while_overwhelmed: true
    futile: '{"Creatures ignore the Overwhelmed" if hero has overwhelmed else ""}'
    effect: |
      apply shouting to hero
      say "\"Over here!\" shouts {hero}."
  draw_item:
    name: Draw an item
    summary: Quick Action, has it ready for later
    # Drawing pays for itself, so that going back costs nothing.
    cost: free
    offered: quick_left and satchel != []
    tucked_away: true
    effect: |
      let item = ask which_item(hero, distinct(satchel))
      if item != none:
          draw(hero, item)
  hope_offers:
    name: Hope offers
    summary: '{"only to turn a failure" if hero.eager else "ask me after every roll"} from now on'
    cost: free
    tucked_away: true
    while_overwhelmed: true
    effect: |
      hero.eager = not hero.eager
      let occasion = "at every chance" if hero.eager else "when one could turn a failure"
      say "{hero} will be offered a Hope Token {occasion}."
  end_turn:
    name: End turn
    summary: do nothing more
    cost: free
    tucked_away: true
    while_overwhelmed: true
    effect: turn_open = false
