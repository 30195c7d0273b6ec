conditions:
  cursed: {name: Cursed, modifiers: {rolls: -1}, lasts_until: cured}
abilities:
  evil_eye: {name: Evil Eye, when: fight_starts, affects: enemies, within: 100, inflict: [cursed]}
patch:
  - {at: monsters.kobold.abilities, append: [evil_eye]}
