# The crew and the opposition.

heroes:
  anvil:
    name: Anvil
    story: Demolished buildings for Halcyon until the day the address was home.
    last_words: '"Leave me," says Anvil. "You could never lift me anyway."'
    attributes: {smash: 5, flash: 3, smarts: 2, smooth: 2}
    grid: bdh
    gun: pistol
    melee_weapon: sledge
    armour: 1
  vesper:
    name: Vesper
    story: A getaway driver who has never once been early, or caught.
    last_words: Vesper holds out the keys. "Second gear sticks."
    attributes: {smash: 2, flash: 5, smarts: 2, smooth: 4}
    grid: bdh
    gun: carbine
  moth:
    name: Moth
    story: Nineteen, sleepless, and drawn to anything with a login screen.
    last_words: '"Clear my history," says Moth, and finally gets some sleep.'
    attributes: {smash: 2, flash: 3, smarts: 5, smooth: 3}
    grid: bdh
    gun: pistol
  deacon:
    name: Deacon
    story: Taught the other three all they know, and apologises for it often.
    last_words: Deacon sits down against the rail and straightens his coat. "There's the view."
    attributes: {smash: 3, flash: 4, smarts: 3, smooth: 5}
    grid: bdh
    gun: last_rites
    grenades: 1
    recruited: false

foes:
  collector:
    name: Collector
    attributes: {smash: 2, flash: 2}
    grid: regular
    gun: pistol
  bruiser:
    name: Bruiser
    attributes: {smash: 4, flash: 2}
    grid: veteran
    melee_weapon: baton
  guard:
    name: Guard
    attributes: {smash: 2, flash: 3}
    grid: extra
    gun: carbine
  captain:
    name: Captain Reyes
    attributes: {smash: 3, flash: 4}
    grid: veteran
    gun: carbine
    grenades: 1
    lingers: true
  drone:
    name: Drone
    attributes: {smash: 1, flash: 3}
    grid: trinket
    gun: pistol
    machine: true
    immune: [rattled]
  walker:
    name: The Bailiff
    attributes: {smash: 4, flash: 4}
    grid: vehicle
    gun: autocannon
    armour: 1
    machine: true
    immune: [rattled, floored]
