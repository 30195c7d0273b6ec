# The situations for worth.py. Each has `learnt` play, unless it names a `policy`.
# A habit cannot see who is hurt or what has worn off, so `advised` tells the policy that.

a_boss_once_the_knacks_are_spent:
  <<: &tales {pack: tales-and-tails, mods: [tests/benchmarks/situations/first-speck]}
  expression: fight(encounters.weir_on_the_ice) == victory
  policy: kindly
  set:
    - &no_door callings.hearthkeeper.knacks=[]
    - &no_chart callings.wayfinder.knacks=[]
    - &no_tale callings.talespinner.knacks=[]
    - abilities.hearty_cheer.advised=current_round() == 1
    - abilities.bramble_snare.advised=not has_condition(target, tangled)
    - abilities.lullaby.advised=true
    - abilities.tall_tale.advised=not has_condition(target, listening)
  setup:
    - "for hero in heroes: hero.abilities += take(hero.calling.later_abilities, 2)"
    - heroes.burdock.abilities = without(heroes.burdock.abilities, second_breakfast)
    - use_item(pepper_drop, heroes.pim, heroes.burdock)
  tries:
    - abilities.hearty_cheer
    - abilities.badger_hug
    - abilities.the_way_home
    - abilities.bramble_snare
    - abilities.lullaby
    - abilities.ever_after
    - abilities.tall_tale
    - items.pepper_drop

a_crowd_once_the_knacks_are_spent:
  <<: *tales
  expression: fight(encounters.magpies_on_the_bridge) == victory
  policy: kindly
  set:
    - *no_door
    - *no_chart
    - *no_tale
    - encounters.magpies_on_the_bridge.creatures=[filch, tuppence, old_bobbin, teasel]
    - abilities.short_cut.advised=current_round() == 1
    - abilities.cliffhanger.advised=true
  setup: ["heroes.sorrel.abilities += [short_cut]", "heroes.pim.abilities += [cliffhanger]"]
  tries: [abilities.short_cut, abilities.cliffhanger]

two_big_creatures:
  <<: *tales
  expression: fight(encounters.cat_in_the_stacks) == victory
  policy: kindly
  set: ["encounters.cat_in_the_stacks.creatures=[marmalade, miller_weir]"]
  tries: [abilities.oven_door, abilities.chart_the_cracks, abilities.tale_of_us]

a_hurt_party:
  <<: *tales
  expression: fight(encounters.magpies_on_the_bridge) == victory
  policy: kindly
  set: [abilities.clear_sky.advised=target.hp <= 3]
  setup:
    - "for hero in heroes: hero.hp = 2"
    - use_item(honey_bun, heroes.pim, heroes.pim)
  tries: [abilities.clear_sky, items.honey_bun]

a_hurt_party_in_the_stacks:
  <<: *tales
  expression: fight(encounters.cat_in_the_stacks) == victory
  policy: kindly
  setup: ["for hero in heroes: hero.hp = 4", "heroes.burdock.abilities += [second_breakfast]"]
  tries: [abilities.second_breakfast]

foes_that_fear_fire:
  <<: *tales
  expression: fight(encounters.magpies_on_the_bridge) == victory
  policy: kindly
  set: ["creatures.filch.weak_to=[fire]", "creatures.tuppence.weak_to=[fire]"]
  setup: ["for hero in heroes: hero.hp = 2"]
  tries: [abilities.candle_flick]

a_charmed_party:
  <<: *tales
  expression: fight(encounters.cat_in_the_stacks) == victory
  policy: kindly
  set:
    - *no_door
    - *no_chart
    - *no_tale
    - encounters.cat_in_the_stacks.creatures=[marmalade]
    - abilities.pot_of_tea.advised=count([who for who in party() where has_condition(who, charmed)]) > 1
  setup:
    - "for hero in heroes: inflict(charmed, hero, creatures.marmalade, 3)"
    - "for hero in heroes: hero.hp = 7"
    - heroes.burdock.abilities += [pot_of_tea]
  tries: [abilities.pot_of_tea]

rare_finds:
  <<: *tales
  expression: fight(encounters.weir_on_the_ice) == victory
  set: [*no_door, *no_chart, *no_tale, &no_loot loot_dc=99]
  setup: ["for hero in heroes: hero.hp = 8", "satchel = [dandelion_clock, bottled_dawn]"]
  tries: [items.dandelion_clock, items.bottled_dawn]

at_the_brink:
  pack: tales-and-tails
  expression: fight(encounters.quillon_at_his_desk) == victory
  runs: 2000
  policy: kindly
  set:
    - *no_loot
    - encounters.quillon_at_his_desk.creatures=[quillon, miller_weir]
    - creatures.quillon.attack=12
    - creatures.miller_weir.attack=12
  setup:
    - "for hero in heroes: hero.specks = 2"
    - "for hero in heroes: hero.hp = 1"
    - use_item(cocoa, heroes.pim, heroes.pim)
  tries: [items.cocoa]

a_boss_in_cover:
  pack: smash-and-flash
  expression: fight(encounters.dam) == victory
  set:
    - encounters.dam.rounds=8
    - "encounters.dam.foes=[{foe: captain, zone: mast_deck, cover: sandbags}]"
    - foes.captain.grid=bdh
    - foes.captain.armour=1
    - foes.captain.attributes.flash=5
    - heroes.deacon.gun=pistol
  tries: [stunts.hurl, stunts.pin, stunts.scramble, stunts.needle]

a_crowd_of_guns:
  pack: smash-and-flash
  expression: fight(encounters.noodle_bar) == victory
  runs: 10000
  set:
    - &no_hack stunts.scramble.guard=false
    - encounters.noodle_bar.rounds=4
    - >-
      encounters.noodle_bar.foes=[{foe: captain, zone: pavement}, {foe: collector, zone: pavement},
      {foe: collector, zone: pavement}, {foe: collector, zone: pavement}]
  setup: ["for hero in crew(): hero.trauma = 3", "satchel = [flashbang]"]
  tries: [items.flashbang]

a_hurt_crew_on_the_dam:
  pack: smash-and-flash
  expression: fight(encounters.dam) == victory
  set: [*no_hack, stunts.needle.guard=false, foes.walker.armour=2]
  setup: ["for hero in crew(): hero.trauma = 3", "satchel = [stim]"]
  tries: [stunts.pin, items.stim]

a_hurt_crew_in_the_vault:
  pack: smash-and-flash
  expression: fight(encounters.vault) == victory
  policy: professional
  setup:
    - "for hero in crew(): hero.trauma = 3"
    - heroes.moth.wears = [riot_shield, flak_vest, earplugs]
  tries: [gear.riot_shield, gear.flak_vest, gear.earplugs]

the_raiders:
  pack: examples/games/d20-slice
  expression: fight(encounters.raiders) == victory
  set: ["monsters.hexer.knows=[]", monsters.brute.max_hp=36]
  tries: [actions.trip, actions.dazzle]

a_foe_that_is_hard_to_hit:
  pack: examples/games/d20-slice
  expression: fight(encounters.raiders) == victory
  set: ["monsters.hexer.knows=[]", monsters.brute.armour=22]
  tries: [actions.hide]

the_mages_spells:
  pack: examples/games/d20-slice
  expression: fight(encounters.raiders) == victory
  policy: eager
  runs: 20000
  set: ["monsters.hexer.knows=[]", monsters.brute.max_hp=36]
  tries: [actions.rally, actions.keen_edge]

the_raiders_after_shopping:
  pack: examples/games/d20-slice
  expression: fight(encounters.raiders) == victory
  policy: eager
  set: [monsters.brute.max_hp=36]
  setup: ["heroes.scout.wears = [fire_brand]", "heroes.knight.hp = 6", "use_item(potion, heroes.knight, heroes.knight)"]
  tries: [gear.shield, gear.fire_brand, items.potion]
