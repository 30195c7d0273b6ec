# No part of the tutorial: a job that pays, with loot.

zones:
  yard: {name: the yard, location: in the yard}
  shed: {name: the shed, location: in the shed}

covers:
  skip: {name: a skip, type: heavy, zone: yard}
  hatch: {name: the serving hatch, type: light, zone: shed}

roll_tables:
  lockers:
    name: The lockers
    dice: d6
    repeats: not_together
    rows:
      1-2: {items: [stim]}
      3: {items: [flashbang]}
      4: {gear: earplugs}
      5: {gear: riot_shield}
      6: {gear: flak_vest}

quests:
  lost_property:
    name: Lost Property
    summary: All that Halcyon has ever confiscated is in one shed.
    warning: A side job, for money and gear
    after: [wheels]
    sideline: true
    scenes:
      break_in:
        text: >-
          Behind the impound lot is a shed with two hundred lockers, and two men who have never
          been told what is in them.
        fight:
          name: The shed
          zones: [yard, shed]
          foes:
            clerk: {foe: collector, name: Clerk, zone: shed, cover: hatch}
            porter: {foe: bruiser, name: Porter, zone: yard}
        next: haul
      haul:
        text: There is time to empty the cash box, and to force two doors.
        reward: {coin: 20 + 10 * d6, roll_on: lockers, rolls: 2}
        ending: success
