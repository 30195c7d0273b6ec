fighters:
  red: {name: Red, hp: 30, attack: 5, armour: 15, damage: 1d8+3}
  blue: {based_on: red, name: Blue}
