# The situations of worth.py. The party must win all of the `fights`, with no rest, or
# make the `expression` true. `training` is added to every skill; `set`, `setup` and `policy` are
# the options. A hero is given a feat as a favourite, since the policies look at no others,
# and a support feat is given a `worth`, since no habit can say "once in each fight".

swarm:
  fights: ["monsters: [wolf, wolf, goblin, goblin, goblin, goblin, goblin_archer, goblin_archer], distance: 15"]
  set: {heroes.arden.orders: null, heroes.sil.orders: null, heroes.lyra.orders: null}
  tries: [feats.slash, feats.knife, feats.spark]

belfry:
  fights: ["monsters: [priest, brute, bone_guard, bone_guard, bone_guard], distance: 20, rounds: 8"]
  training: 4
  tries: [feats.cleave, feats.backstab, feats.guard, feats.mend, feats.rally,
    manoeuvres.several, manoeuvres.move]

armour:
  fights: ["monsters: [ironclad, ironclad, ironclad, ironclad], distance: 15"]
  training: 7
  setup: ["stow(items.fire_flask)"]
  tries: [feats.firebolt, items.fire_flask]

huddle:
  fights: ["monsters: [brute, brute, brute, brute, brute, brute], distance: 30"]
  training: 6
  tries: [feats.inferno]

clay:
  fights: ["monsters: [monsters.clay_man], distance: 5, rounds: 2"]
  training: 7
  setup: ["party = [heroes.arden]"]
  tries: [feats.hammer_blow]

sniper:
  fights: ["monsters: [priest], distance: 50, rounds: 3"]
  training: 6
  set: {monsters.priest.range: 60, monsters.priest.steps: 9}
  tries: [feats.heartseeker]

crowd:
  fights: ["monsters: [ironclad, ironclad, ironclad, ironclad, brute, brute, brute, brute], distance: 10"]
  training: 11
  set:
    heroes.arden.favourites: [slash, cleave, hammer_blow, whirlwind]
    heroes.sil.favourites: [knife, backstab, heartseeker, rain_of_knives]
  tries: [feats.whirlwind, feats.rain_of_knives]

giant:
  fights: ["monsters: [brute], distance: 10, rounds: 1"]
  training: 27
  setup: ["party = [heroes.arden]"]
  set:
    monsters.brute.steps: 20
    heroes.arden.favourites: [hammer_blow, whirlwind, giant_slayer]
  tries: [feats.giant_slayer]

host:
  fights: ["monsters: [ironclad, ironclad, ironclad, ironclad], distance: 60, rounds: 2"]
  training: 17
  set: {heroes.lyra.favourites: [firebolt, inferno, starfall]}
  tries: [feats.starfall]

rout:
  fights: ["monsters: [brute, brute, brute], distance: 15"]
  training: 4
  setup: ["harm(heroes.arden, 3)", "harm(heroes.sil, 3)"]
  set:
    heroes.lyra.skills.faith: 18
    heroes.lyra.favourites: [spark, firebolt, mend, daybreak]
    monsters.brute.speed: 80
  tries: [feats.daybreak]

far_off:
  fights: ["monsters: [goblin_archer, goblin_archer, goblin_archer, goblin_archer, goblin_archer, goblin_archer], distance: 70"]
  set:
    monsters.goblin_archer.range: 70
    heroes.sil.favourites: [knife, backstab, longshot]
  tries: [feats.longshot]

improvised:
  fights: ["monsters: [goblin_archer, goblin_archer, goblin_archer, goblin_archer], distance: 70"]
  set: {monsters.goblin_archer.range: 70}
  tries: [manoeuvres.other]

champion:
  fights: ["monsters: [brute], distance: 10"]
  training: 4
  set:
    monsters.brute.steps: 24
    feats.stare_down.worth: 3
    feats.snare.worth: 3
    heroes.arden.favourites: [slash, cleave, stare_down]
  tries: [feats.stare_down, feats.snare]

hymn:
  fights: ["monsters: [brute, brute, brute, brute], distance: 40"]
  training: 3
  set:
    heroes.arden.skills.presence: 6
    feats.sanctuary.worth: 3
    heroes.lyra.skills.faith: 5
    heroes.arden.favourites: [slash, cleave, battle_hymn]
    heroes.lyra.favourites: [spark, firebolt, mend, sanctuary]
  tries: [feats.battle_hymn, feats.sanctuary]

weary:
  fights:
    - "monsters: [wolf, wolf], distance: 30"
    - "monsters: [goblin, goblin, goblin, goblin_archer], distance: 30"
    - "monsters: [old_grey], distance: 30"
  setup: ["tire(5)", "stow(items.bitter_root)"]
  set: {heroes.sil.favourites: [knife, backstab, second_wind], feats.second_wind.worth: 3}
  tries: [feats.second_wind, items.bitter_root]

kit:
  fights: ["monsters: [brute, brute, cave_spider, cave_spider, acolyte], distance: 15"]
  training: 2
  setup: ["satchel = [items.draught]", "for each in gear: equip(each)"]
  tries: [items.draught, gear.tollmans_mail, gear.barrow_blade, gear.silk_jerkin,
    gear.pilgrims_beads, gear.ratcatchers_gloves, gear.kiln_glass]

side_quests:
  expression: try_quest(pick([quests.clay_man, quests.horn_tower])) == victory
  policy: tactician
  training: 3
  tries: [abilities.wet_clay, abilities.sound_the_horn]

silkwood:
  fights: ["monsters: [acolyte, acolyte, spider, spider, spider], distance: 15"]
  tries: [abilities.spider_venom, abilities.hold_person]

reeds:
  pack: examples/mods/the-fever-fen
  fights:
    - "monsters: [leech, leech, leech, leech, wisp, wisp], distance: 10"
    - "monsters: [jar_man, jar_man], distance: 15"
  setup: ["party = [heroes.arden, heroes.tansy]", "equip(gear.eelskin_coat)"]
  tries: [feats.poultice, gear.eelskin_coat, abilities.nettle_cloak]

fever:
  pack: examples/mods/the-fever-fen
  fights:
    - "monsters: [leech, leech, leech, leech, wisp, wisp], distance: 10"
    - "monsters: [jar_man, jar_man], distance: 15"
  training: 2
  setup: ["party = [heroes.arden, heroes.sil]"]
  tries: [abilities.fever_bite, abilities.dazzle, abilities.shatter]

remedy:
  pack: examples/mods/the-fever-fen
  fights: ["monsters: [jar_man, jar_man, jar_man], distance: 25"]
  setup:
    - "party = [heroes.arden, heroes.sil, heroes.lyra]"
    - "inflict(conditions.feverish, heroes.arden, heroes.arden)"
    - "for hero in party: harm(hero, 1)"
    - "stow(items.willow_tea)"
  tries: [items.willow_tea]

ague:
  pack: examples/mods/the-fever-fen
  fights: ["monsters: [monsters.mother_ague, wisp, wisp], distance: 15"]
  training: 1
  setup: ["party = [heroes.arden, heroes.sil]"]
  tries: [abilities.dread, abilities.second_skin]

jars:
  pack: examples/mods/the-fever-fen
  fights: ["monsters: [jar_man, jar_man, jar_man, brute, brute], distance: 15"]
  training: 1
  setup: ["stow(items.marsh_light)"]
  tries: [feats.green_word, items.marsh_light]

spores:
  pack: examples/mods/the-fever-fen
  fights: ["monsters: [wolf, wolf, wolf, wolf, wolf, wolf, wolf, wolf], distance: 25"]
  tries: [feats.puffball]

showman:
  pack: examples/mods/the-puppet-fair
  fights: ["monsters: [showman, floss_seller, floss_seller], distance: 20"]
  set: {heroes.pike.wears: [flaming_club, nightcap]}
  setup:
    - "party = [heroes.pike, heroes.zorina]"
    - "stow(items.fire_eaters_oil)"
  tries: [abilities.saw_it_coming, abilities.parry, feats.good_omen,
    items.fire_eaters_oil, gear.nightcap, gear.flaming_club]

bruiser:
  pack: examples/mods/the-puppet-fair
  fights: ["monsters: [brute], distance: 20"]
  training: 4
  set: {monsters.brute.steps: 20}
  setup: ["party = [heroes.pike, heroes.zorina]"]
  tries: [feats.nick, feats.cut_the_cards]

firepots:
  pack: examples/mods/the-puppet-fair
  fights: ["monsters: [kobold_firepot, kobold_firepot, kobold_firepot, wolf, wolf, wolf], distance: 50"]
  set: {heroes.pike.wears: [fire_eaters_vest, paper_crown]}
  setup: ["party = [heroes.pike, heroes.zorina]"]
  tries: [gear.fire_eaters_vest, gear.paper_crown]

pack:
  pack: examples/mods/the-puppet-fair
  fights: ["monsters: [wolf, wolf, wolf, wolf, wolf], distance: 50"]
  setup: ["party = [heroes.pike, heroes.zorina]"]
  tries: [feats.rocket]

slow_boss:
  pack: examples/mods/the-puppet-fair
  fights: ["monsters: [ironclad], distance: 15"]
  set: {heroes.pike.favourites: [slash, boot, heckle], monsters.ironclad.soak: 0, monsters.ironclad.health: healthy, monsters.ironclad.steps: 30, monsters.ironclad.speed: 20}
  setup: ["party = [heroes.pike, heroes.sil, heroes.lyra]"]
  tries: [feats.boot, feats.heckle]

poppies:
  pack: examples/mods/the-puppet-fair
  fights: ["monsters: [floss_seller, floss_seller, showman], distance: 10"]
  set: {monsters.floss_seller.easy: false}
  setup:
    - "party = [heroes.arden, heroes.sil, heroes.pike]"
    - "stow(items.toffee_apple)"
    - "if satchel != []: use_an_item(heroes.arden)"
    - "satchel = [items.smelling_salts, items.smelling_salts]"
  tries: [items.smelling_salts, items.toffee_apple]

dressings:
  pack: examples/mods/the-puppet-fair
  fights: ["monsters: [strongman, dancing_bear, knife_thrower], distance: 15"]
  setup:
    - "satchel = [items.bandage, items.bandage, items.bandage]"
    - "for hero in party: harm(hero, 2)"
    - "if satchel != []: rest_party(rests.first_aid_tent)"
  tries: [items.bandage]

embers:
  pack: examples/mods/burning
  fights: ["monsters: [brute, kobold_firepot, kobold_firepot, kobold_firepot], distance: 20"]
  tries: [feats.kindle, abilities.clinging_flame]

hill:
  pack: examples/mods/sixth-tier
  fights: ["monsters: [brute, brute, brute, brute], distance: 10, rounds: 1"]
  training: 28
  set: {heroes.arden.favourites: [whirlwind, sunder_the_hill], monsters.brute.steps: 17}
  setup: ["party = [heroes.arden]"]
  tries: [feats.sunder_the_hill]

vigil:
  pack: examples/mods/the-drowned-bell
  fights: ["monsters: [wolf, wolf, wolf, wolf, wolf], distance: 15"]
  setup: ["equip(gear.bell_clapper)"]
  tries: [gear.bell_clapper]
