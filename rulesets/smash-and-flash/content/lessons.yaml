# What the tutorial teaches, in the order that `lessons` lists it.

lessons:
  bdhs:
    name: BDHs
    text: >-
      A BDH is a player's hero: the one kind of person who dies only when you say so. The
      rules never spell the letters out. Our ruling is "Big Damn Hero".
  rolls:
    name: Rolls and the TN
    text: >-
      To try something, roll a d6 for each point of an attribute. Each die that shows the
      target number (TN) or more is a success, and the GM says how many you need. The TN
      starts at {base_tn}, so "TN +1" means that only {base_tn + 1} or more counts.
  turns:
    name: Turns
    text: >-
      A turn is one move and one attack. To leave cover, move first: whoever attacks from
      cover stays there.
  firefights:
    name: Firefights
    text: >-
      Both sides roll Flash. With more successes the shooter deals 1 trauma, which is a wound.
      Otherwise the target may return fire, at -1 die and TN +1.
  melee:
    name: Melee
    text: >-
      To brawl with someone in your zone, both roll Smash.
      {"Whoever has more successes takes 1 trauma, even the attacker." if melee_winner_takes_trauma
      else "Whoever has fewer successes takes 1 trauma, even the attacker."}
      On a tie, both do.
  protection:
    name: Protection
    text: >-
      Armour, concealment and cover (light {cover_types.light.protection_dice}, heavy
      {cover_types.heavy.protection_dice}) give protection dice. They are rolled when a shot or a
      blow would hurt. If their successes make up the gap, it does not.
  trauma:
    name: Trauma and crit dice
    text: >-
      Each trauma fills a box of a grid, and a box such as "-1 die" counts against every roll
      until it is cleared. A hit also rolls its weapon's crit dice. There, low is deadly: each
      1 adds a trauma.
  bleedout:
    name: Bleedout
    text: >-
      Whoever fills their last box drops and bleeds out. A foe dies, at once or for want of a
      medkit. A BDH gets one last action and passes out, until a friend in the same zone uses
      a medkit or the fight ends.
  grenades:
    name: Grenades
    text: >-
      A throw needs 3 successes on Flash. Everyone in the cover that it hits then needs
      {manoeuvres.grenade.dc} to dive out, and is Exposed. Anyone who fails takes trauma, with no
      protection.
  things:
    name: Things
    text: >-
      Things have trauma grids too. Their filled boxes count against whoever uses them.
      A wreck cannot be used at all.
  extended_actions:
    name: Extended actions
    text: >-
      Successes add up, roll after roll, and each roll takes a whole turn. A roll with none
      puts the action in danger, and a second in a row is a catastrophe.
  stunts:
    name: Stunts
    text: >-
      In place of an attack, anyone may try a stunt: one roll, which leaves a foe worse off for
      a while. Each attribute has one, so a poor shot can still help.
  last_stands:
    name: Last stands
    text: >-
      Only you can say that a BDH dies. Say it as the last action begins, and that action gets
      +3 dice and TN -1.
