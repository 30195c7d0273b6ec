# Ordinary quests with gaps in them, so `rulekeep check` follows their scenes like any other's.

quests:
  rescue:
    name: A rescue
    weight: 3
    title: The Captive of {job.site}
    notice: >
      {capitalised(job.patron)} has lost {job.patron.kin}, last seen with {job.prize}.
      {money(job.patron.fee)}.
    scenes:
      arrive:
        text: "{job().site.sight} Somewhere ahead, a prisoner is complaining about the food."
        choices:
          creep: {text: Creep in and cut the ropes, next: creep}
          storm: {text: Go in by the front, next: battle}
      creep:
        test: {name: Slip past the guards, skill: stealth, tier: skilled}
        next: freed
        failure: battle
      battle:
        fight: {drawn: true}
        next: freed
      freed:
        text: The ropes part, and you are asked what kept you. {trail()}
        effect: record("They gave {job().patron} back {job().patron.kin}.")
        reward: {fee: true}
        ending: success

  theft:
    name: A theft
    weight: 3
    title: The Thieves of {job.site}
    notice: "{capitalised(job.patron)} has been robbed of {job.prize}. {money(job.patron.fee)}."
    scenes:
      tracks:
        text: The thieves have a day's start, and it has rained.
        test: {name: Follow the tracks, skill: survival}
        next: camp
        failure: astray
      astray:
        text: You follow, for some hours, what proves to be a cow.
        effect: tire(1)
        next: camp
      camp:
        text: "{job().site.sight} The thieves are still arguing over shares."
        fight: {drawn: true}
        next: found
      found:
        text: Under their bedding you find {job().prize}. {trail()}
        effect: record("They restored {job().prize} to {job().patron}.")
        reward: {fee: true}
        ending: success

  vigil:
    name: A vigil
    weight: 2
    title: A Night at {job.site}
    notice: >
      {capitalised(job.patron)} wants guarding until dawn, and so does {job.prize}.
      {money(job.patron.fee)}.
    scenes:
      dusk:
        text: >
          {job().site.sight} Here {job().patron} has sworn to pray all night, and is regretting
          it by the second verse.
        choices:
          ward: {text: Draw a ward around the camp, next: ward}
          watch: {text: Sit up with your weapons out, next: midnight}
      ward:
        test: {name: Draw the ward, skill: arcana, tier: skilled}
        next: dawn
        failure: midnight
      midnight:
        text: They come when the fire is lowest.
        fight: {drawn: true}
        next: dawn
      dawn:
        text: Morning shows a ring of footprints. {trail()}
        effect: record("They saw {job().patron} safe through the night.")
        reward: {fee: true}
        ending: success

  reckoning:
    name: The reckoning
    weight: 1
    final: true
    title: The Reckoning at {job.site}
    notice: Every trail ends here, and there will be no second try.
    scenes:
      lair:
        text: "{job().site.sight} In the midst of it {villain()} is waiting, and is not alone."
        fight: {drawn: true}
        next: triumph
      triumph:
        text: It is very quiet. Then someone remembers that there is beer at the Keep.
        effect: record("So ended {villain()}.")
        ending: success
