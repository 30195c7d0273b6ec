abilities:
  spider_venom:
    name: Spider Venom
    tags: [poison]
    when: hits
    save: survival
    dc: 15
    harm: 1
    says: The venom takes hold.
    ruling: >
      [HG-29] Spider venom calls for a save, against an extra step. Ruling: after a bite that dealt
      a step or more, at the new wound penalty, even if unconscious, and with no soak.

  hold_person:
    name: Hold Person
    tags: [spell]
    when: instead_of_attack
    every: 2
    save: faith
    dc: 15
    inflict: [held]
    turns: 1
    opening: "{user} casts Hold Person on {target}."
    ruling: >
      [HG-30] Hold Person calls for a save, against losing your next action. Ruling: it is cast in
      odd rounds in place of an attack, with no roll of its own, unless the target is already held.
