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
  turn: {name: turn, loss: the turn, if_stopped: Loses its turn.}
  actions: {name: actions, loss: all actions, if_stopped: Loses its actions.}
  movement: {name: movement, loss: all movement, if_stopped: Cannot move.}
  abilities: {name: abilities, loss: all abilities, if_stopped: Loses its abilities.}
  obedience: {name: obedience to the player, if_stopped: Does not obey the player.}
  healing: {name: power to be healed, if_stopped: Cannot be healed.}
  being_moved: {name: freedom to be pushed or pulled, if_stopped: Cannot be pushed or pulled.}
  being_targeted:
    name: place among its enemies' targets
    if_stopped: Its enemies cannot target it.
