lessons:
  the_roll:
    name: The roll
    text: >
      Roll a d20 and add skill and attribute. Meeting the DC succeeds. What the die must show is the
      need: DC {tiers.basic.dc} with +5 needs {tiers.basic.dc - 5}. Hit or miss, a try costs
      Endurance Points (EP) from the skill's own pool, which holds twice the attribute, plus the
      skill: Strength 3 and Combat 2 make 8 stamina.
  fighting:
    name: A fight
    text: >
      Each round every hero rolls a d6 for initiative, and the foes share one. On your turn, move
      and try one feat. A hit deals its tier in steps, and one more on the die's top face. The steps
      are hurt, wounded (-1 to rolls), maimed (-3), unconscious, dead. Easy foes drop to one step.
  distance:
    name: Distance
    text: >
      A turn's move is a quarter of normal speed: 10 feet for most. Pick a feat and the hero closes
      to its range. Foes go for the nearest hero, so whoever steps forward shields the rest.
  tiers_and_soak:
    name: Tiers and soak
    text: >
      Soak comes off the steps of a hit, so soak 1 stops any tier-1 hit but a critical. A higher
      tier deals more. The tiers cost
      {join(["{tier.ep}" for tier in tiers], ", ", " and ")} EP, at DC
      {join(["{tier.dc}" for tier in tiers], ", ", " and ")}.
  underspending:
    name: Underspending
    text: >
      Each step down from the d20 (d12, d10, d8, d6, d4) saves 1 EP, to a minimum of 1. Succeed on a
      small die with the need in its upper half and you earn a milestone, and one more for each step
      dared past that. A d20 teaches nothing, unless you overspend for it.
  milestones:
    name: Milestones
    text: >
      Each milestone adds 1 to the skill's tally. Roll a d6: at or under the tally, the skill rises
      for good and the tally starts again. There are no levels; this is how heroes grow.
  mishaps:
    name: Mishaps
    text: >
      Miss by 1 to 5 and it fizzles. By 6 to 10, a backlash adds its tier (1, for DC
      {tiers.basic.dc}) to your fatigue, which locks up EP. By more, or whenever the die shows 1, a
      catastrophe costs you the tier in steps of health.
  retries:
    name: Retries
    text: >
      When a single feat fizzles you may try again at once, one tier higher in DC, damage and
      mishap. You pay only for the last try, and may change the die each time.
  multiple_actions:
    name: Multiple actions
    text: >
      Queue several feats in a turn, up to {most_feats}, each at {dc_per_extra_feat} more DC than
      the last. Pay once, for the highest tier; one die size serves all. Hits on one foe add up
      before soak.
  initiative:
    name: Trading for initiative
    text: >
      After the initiative dice fall, a hero may add any amount. Each +1 is -1 on that hero's next
      roll. Heroes win ties, so matching the foes is enough.
  fatigue:
    name: Fatigue
    text: >
      Pools refill after a fight, but everyone gains 1 fatigue, and each point locks 1 EP in every
      pool. With none left to spend you may still try a tier-1 feat on a free d12.
  overspending:
    name: Overspending
    text: >
      Short of EP, you may keep the d20 and pay each missing point with a step of health. Succeed
      that way with a need of 11 or more, and it earns one milestone, a chance to raise the skill. A
      smaller die costs less: 1 EP less for each size down, to a minimum of 1.
  saves:
    name: Saves
    text: >
      A save is a free d20, with no mishap, though a 1 fails. After a spider's bite, roll
      {save_sum(abilities.spider_venom)}, or the venom
      deals {harm_text(bracketed(written(abilities.spider_venom.harm)))} more.
      Against Hold Person, roll {save_sum(abilities.hold_person)}, or lose your feats for
      {written(abilities.hold_person.turns)} of your turns.
  resting:
    name: Rests
    text: >
      Between fights, one short rest halves fatigue and heals the hurt. At the Keep a night clears
      fatigue and mends a step, but the maimed need a week. The chapel does it all at once, for
      coin.
