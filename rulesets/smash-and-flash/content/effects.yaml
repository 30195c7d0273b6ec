# The words that this game adds to the effect kit's.

figures:
  rolls: {name: its dice}
  smash: {name: its Smash dice}
  flash: {name: its Flash dice}
  smarts: {name: its Smarts dice}
  smooth: {name: its Smooth dice}
  attacks: {name: its dice for attacks}
  defence: {name: its dice for ducking and blocking}
  saves: {name: its dice for saves}
  attacked: {name: the dice of attacks on it}
  tn: {name: its TN}
  protection: {name: its protection}
  damage: {name: the trauma that its hits deal}
  crit_dice: {name: the crit dice of its hits}

activities:
  return_fire: {name: return fire, if_stopped: Cannot return fire.}
  cover: {name: cover dice, if_stopped: Loses its cover dice.}

triggers:
  takes_cover: {name: when it takes cover, happens: "{who} takes cover"}

tags:
  explosive: {name: explosives}
