magpies:
  ash: {name: Ash}
  rowan: {name: Rowan}

trinkets:
  gold_ring: {name: Gold Ring, metal: gold, worth: 6}
  gold_pin: {name: Gold Pin, metal: gold, worth: 4}
  silver_spoon: {name: Silver Spoon, metal: silver, worth: 5}
  silver_thimble: {name: Silver Thimble, metal: silver, worth: 3}
  brass_key: {name: Brass Key, metal: brass, worth: 3}
  brass_bell: {name: Brass Bell, metal: brass, worth: 2}
  brass_button: {name: Brass Button, metal: brass, worth: 1}
