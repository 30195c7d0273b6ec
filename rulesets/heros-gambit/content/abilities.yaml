abilities:
  spider_venom:
    name: Spider Venom
    description: >
      [HG-29] Save with Survival against DC 15, or take an extra step. Ruling: after a bite that
      dealt a step or more, at the new wound penalty, even if unconscious, and with no soak.
    on_hit: |
      if steps > 0 and not save(target, survival, dc: 15):
          say "The venom takes hold."
          harm(target, 1)

  hold_person:
    name: Hold Person
    description: >
      [HG-30] Save with Faith against DC 15, or lose your next action. Ruling: it is cast in odd
      rounds in place of an attack, with no roll of its own, unless the target is already held.
    instead: |
      if round mod 2 == 0 or target has held:
          return false
      say "{monster} casts Hold Person on {target}."
      if save(target, faith, dc: 15):
          say "{target} shakes it off."
      else:
          say "{target} is held."
          apply held to target
      return true
