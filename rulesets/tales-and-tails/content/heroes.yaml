# The party, their Callings, and what each Calling teaches.

heroes:
  burdock:
    name: Burdock
    about: a badger baker who wears the oven door as a shield
    calling: hearthkeeper
    stats: {might: 2, brave: 3, warm: 1}
    weapon: sword
    armour: heavy_armour
    shield: true
  sorrel:
    name: Sorrel
    about: a vixen who carries the valley's post, and reads only the postcards
    calling: wayfinder
    stats: {swift: 2, brave: 1, clever: 1, keen: 3}
    weapon: bow
    armour: light_armour
  pim:
    name: Pim
    about: a dormouse who knows every story, and the ends of most
    calling: talespinner
    stats: {might: -1, swift: 1, clever: 2, keen: 1, warm: 3}
    weapon: wand
    armour: unarmoured

callings:
  hearthkeeper:
    name: Hearthkeeper
    stat: brave
    abilities: [steady_paw, hearty_cheer]
    later_abilities: [badger_hug, second_breakfast, pot_of_tea]
    knacks: [oven_door]
  wayfinder:
    name: Wayfinder
    stat: keen
    abilities: [find_the_seam, clear_sky]
    later_abilities: [the_way_home, bramble_snare, short_cut]
    knacks: [chart_the_cracks]
  talespinner:
    name: Talespinner
    stat: warm
    abilities: [once_upon_a_time, candle_flick, lullaby]
    later_abilities: [ever_after, tall_tale, cliffhanger]
    knacks: [tale_of_us]

abilities:
  steady_paw:
    name: Steady Paw
    summary: Break {self.breaks} DP, up close
    telling: "{hero} lays a paw on {target}'s scales, and keeps it there."
    aim: corrupted_foe
    range: 5
    breaks: 1
  hearty_cheer:
    name: Hearty Cheer
    tags: [spell]
    summary: Cast, Inspires your friends, and Cheers them on
    telling: "{hero} tells everyone that they are doing splendidly."
    uses: 2
    affects: other_allies
    inflict: [inspired, cheered]
  badger_hug:
    name: Badger Hug
    summary: Break {self.breaks} DP, up close
    telling: "{hero} hugs {target}, spikes and all."
    aim: corrupted_foe
    range: 5
    breaks: 2
    uses: 2
  second_breakfast:
    name: Second Breakfast
    tags: [spell]
    summary: Cast, everyone heals {written(self.heal)}
    telling: "{hero} has been saving something for just this moment."
    uses: 1
    affects: allies
    heal: d6
    advised: count([who for who in party() where who.hp * 2 <= who.max_hp]) >= 2
  oven_door:
    name: Oven Door
    summary: Quick Action, draws attacks, {signed(conditions.steadfast.modifiers.dodge)} Dodge
    telling: "{hero} bangs on the oven door, and stands in front of the others."
    cost: quick
    uses: 3
    inflict: [shouting, steadfast]
    advised: hero.specks < 2 and any(foe.tier != tiers.minor for foe in foes())
  pot_of_tea:
    name: Pot of Tea
    tags: [spell]
    summary: Cast, thaws, wakes, uncharms, Inspires and heals everyone
    telling: "{hero} says that what everyone needs is a nice sit down."
    uses: 2
    affects: allies
    heal: 2
    cure: [frozen, sleepy, charmed]
    inflict: [inspired]

  find_the_seam:
    name: Find the Seam
    summary: Break {self.breaks} DP
    telling: "{hero} looks for a gap in the scales, and calls {target} by name."
    aim: corrupted_foe
    breaks: 1
  clear_sky:
    name: Clear Sky
    tags: [spell]
    summary: Cast, cures Blinded and heals {written(self.heal)}
    telling: "{hero} shows {target} a patch of blue."
    aim: any_hero
    uses: 2
    futile: >-
      {"" if any(is_hurt(who) or has_condition(who, blinded) for who in party())
      else "Nobody needs it"}
    heal: d6
    cure: [blinded]
  the_way_home:
    name: The Way Home
    summary: Break {self.breaks} DP
    telling: "{hero} tells {target} the way home, gate by gate."
    aim: corrupted_foe
    breaks: 2
    uses: 1
  bramble_snare:
    name: Bramble Snare
    tags: [spell]
    summary: Cast, may leave a foe Stuck and Tangled
    telling: "{hero} whistles, and the ground sprouts thorns."
    aim: foe
    uses: 2
    against: snares
    dc: difficulties.hard.dc
    says: Brambles knot round {target}.
    inflict: [stuck, tangled]
    turns: 2
  chart_the_cracks:
    name: Chart the Cracks
    tags: [spell]
    summary: >-
      Cast, all get {signed(conditions.charted.modifiers.break_dp)} to Break its DP
    telling: "{hero} walks once round {target}, and tells the others where to look."
    aim: corrupted_foe
    uses: 3
    inflict: [charted]
    advised: >-
      target.dp >= 4 and not has_tag(target, shell) and not has_condition(target, charted)
  short_cut:
    name: Short Cut
    tags: [spell]
    summary: Cast, everyone is quicker and harder to hit
    telling: "{hero} knows a way round the back."
    uses: 2
    affects: allies
    inflict: [fleet]

  once_upon_a_time:
    name: Once Upon a Time
    summary: Break {self.breaks} DP
    telling: "{hero} begins a story, and it is about {target}."
    aim: corrupted_foe
    breaks: 1
  candle_flick:
    name: Candle Flick
    tags: [spell]
    summary: Cast, {damage_text(hero, candle_flame)} fire damage
    telling: "{hero} pinches a spark out of the air."
    aim: foe
    weapon: candle_flame
  lullaby:
    name: Lullaby
    tags: [spell]
    summary: Cast, may make a foe Sleepy
    telling: "{hero} hums something very slow."
    aim: foe
    uses: 2
    against: charm
    dc: difficulties.hard.dc
    says: "{target} yawns hugely."
    inflict: [sleepy]
  ever_after:
    name: Ever After
    summary: Break {self.breaks} DP
    telling: "{hero} skips ahead, and tells {target} the happy ending."
    aim: corrupted_foe
    breaks: 2
    uses: 1
  tall_tale:
    name: Tall Tale
    tags: [spell]
    summary: Cast, may leave a foe Charmed and Listening
    telling: "{hero} starts on the one about the duchess and the eel."
    aim: foe
    uses: 2
    against: charm
    dc: difficulties.hard.dc
    says: "{target} has to hear how it ends."
    inflict: [charmed, listening]
    turns: 3
  tale_of_us:
    name: The Tale of Us
    tags: [spell]
    summary: Cast, all heal and resist better
    telling: "{hero} tells the one about three friends who were frightened, and went anyway."
    uses: 2
    affects: allies
    inflict: [heartened]
    advised: >-
      any(foe.stage == full_armor or foe.tier == tiers.standard_plus for foe in foes())
      and not has_condition(hero, heartened)
  cliffhanger:
    name: Cliffhanger
    tags: [spell]
    summary: Cast, may hold every foe Spellbound
    telling: '"And there, behind the door," says {hero}, and stops for a sip of water.'
    uses: 1
    affects: enemies
    against: charm
    dc: 12
    inflict: [spellbound]
