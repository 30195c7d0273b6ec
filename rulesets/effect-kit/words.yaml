# The words that every game shares. A game adds its own figures, and any activities of its own.

tags:
  attack: {name: attacks}
  melee: {name: melee}
  ranged: {name: ranged}
  spell: {name: spells}
  fire: {name: fire}
  cold: {name: cold}
  poison: {name: poison}

figures:
  attention: {name: the attention of its enemies}

activities:
  turn: {name: turn}
  actions: {name: actions}
  movement: {name: movement}
  abilities: {name: abilities}
  obedience: {name: obedience to the player}
  healing: {name: power to be healed}
  being_moved: {name: freedom to be pushed or pulled}
  being_targeted: {name: place among its enemies' targets}
