dungeons:
  crypt:
    rooms:
      stairs: {next: tomb}
      tomb: {depth: 2, exit: stairs}
  mine:
    vault: stairs
    rooms:
      stairs:
  catacomb: {based_on: crypt}
heroes: {dawn: }
ships: {dawn: }
tales:
  voyage: {about: ships.dawn, token: heroes.dawn}
