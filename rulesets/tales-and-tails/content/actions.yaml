# What every hero can do on a turn, in the order of the menu.

actions:
  attack:
    name: Attack
    summary: "{damage_text(hero, weapon_of(hero))} off HP, not DP"
    aim: foe
    weapon: weapon_of(hero)
  defend:
    name: Defend
    summary: "{signed(conditions.defending.modifiers.dodge)} Dodge until your next turn"
    inflict: [defending]
  help:
    name: Help
    summary: lift a Speck, wake, free, or give advantage
    aim: friend
    range: 5
    opens: aids
  use_item:
    name: Use Item
    summary: '{join(distinct(items_at_hand(hero)), ", ")}'
    # The item that is chosen pays for itself.
    cost: free
    opens: item_use
  team_combo:
    name: Team Combo
    summary: Quick Action, {signed(conditions.coordinating.modifiers.attacks)} for you and a friend
    cost: quick
    aim: friend
    offered: team_combos
    opening: "{user} and {target} share a look and a plan."
    inflict: [coordinating]
    then: {affects: user, inflict: [coordinating]}
  hero_move:
    name: Hero Move
    summary: once a quest, succeed without a roll
    cost: free
    opens: hero_move
  shed_speck:
    name: Spend Hope
    summary: a Hope Token removes a Speck, and costs no Action
    cost: free
    while_overwhelmed: true
    opens: speck_removal
  more:
    name: More
    summary: Move, Quick Actions, and other uses of Hope
    cost: free
    opens: full_menu
  move:
    name: Move
    summary: "{feet_left(hero)} ft left, before or after your Action"
    cost: free
    tucked_away: true
    while_overwhelmed: true
    opens: stride
  shout:
    name: Shout
    summary: Quick Action, draws attacks to you
    cost: quick
    tucked_away: true
    while_overwhelmed: true
    futile: '{"Creatures ignore the Overwhelmed" if is_overwhelmed(hero) else ""}'
    opening: '"Over here!" shouts {user}.'
    inflict: [shouting]
  draw_item:
    name: Draw an item
    summary: Quick Action, has it ready for later
    # Drawing pays for itself, so that going back costs nothing.
    cost: free
    tucked_away: true
    opens: item_draw
  hope_offers:
    name: Hope offers
    summary: >-
      {"only to turn a failure from now on" if hero.eager
      else "ask me after every roll from now on"}
    cost: free
    tucked_away: true
    while_overwhelmed: true
    opens: hope_offers
  end_turn:
    name: End turn
    summary: do nothing more
    cost: free
    tucked_away: true
    while_overwhelmed: true
    opens: next_turn

# The ways to Help, the most pressing first.
aids:
  comfort:
    name: Lift a Speck
    only_if: target.specks > 0 or is_overwhelmed(target)
    says: "{user} stays close to {target} until the dark eases."
    specks: -1
  wake:
    name: Shake them awake
    only_if: has_tag(target, sleep)
    says: "{user} shakes {target} awake."
    cure: [sleep]
  pull_free:
    name: Pull them free
    only_if: has_tag(target, snare)
    says: "{user} pulls {target} free."
    cure: [snare]
  encourage:
    name: Give advantage on their next d20
    says: "{user} lends {target} a paw."
    inflict: [helped]
