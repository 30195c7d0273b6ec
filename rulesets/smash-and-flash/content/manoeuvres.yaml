# What anyone can do with an aggressive action. The rules make the rolls, and these say the rest.

manoeuvres:
  gunfire: {name: gunfire, tags: [attack, ranged]}
  brawl: {name: a brawl, tags: [attack, melee]}
  grenade:
    name: a grenade
    tags: [attack, ranged, explosive]
    spend: {grenades: 1}
    opening: It lands.
    save: flash
    dc: 2
    says: "{target} is caught in the blast."
    harm: 1 + crits(grenade_crit_dice)
    if_saved:
      says: "{target} gets clear, and is Exposed."
      inflict: [exposed]
      quiet: true
      push: 5
  first_aid:
    name: first aid
    spend: {medkits: 1}
    says: "{user} patches up {target}."
    heal: 1

conditions:
  exposed: {name: Exposed, stops: [cover], ends_on: [takes_cover]}
