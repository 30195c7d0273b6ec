patch:
  - {at: beasts.dire.speed, add: 1}
  - {at: wares.rope.price, set: 10}
  - {at: wares.lamp.price, add: 10}
  - {at: wares.tent.weight, multiply: 3}
  - {at: wares.tent.price, set: 4}
  - {at: wares.*.bulk, add: 4}
