patch:
  - {at: beasts.*.hp, add: 1}
  - {at: beasts.*.speed, multiply: 2}
  - {at: beasts.*.tags, remove: huge}
  - {at: beasts.*.skills.stealth, multiply: 2}
  - {at: beasts.*.weapons.claw.harm, add: 2}
  - {at: beasts.*.weapons, remove: horn}
  - {at: wares.lamp.price, add: 1}
