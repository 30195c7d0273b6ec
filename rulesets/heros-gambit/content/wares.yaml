items:
  draught: {name: a healing draught, heal: 2, price: 15}
  bitter_root: {name: bitter root, fatigue: -4, price: 10}
  fire_flask: {name: a fire flask, harm: 2, range: 20, price: 25}
