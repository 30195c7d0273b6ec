errands:
  board: {name: The quest board, description: Work under the Castellan's seal.}
  chapel: {name: The chapel, description: "Healing, for coin."}
  drill_book: {name: The drill book, description: "Read every rule now, and unlock every choice."}
  market: {name: The market, description: "Draughts and flasks, for coin.", sells_all: true}
  muster_roll: {name: The muster roll, description: Make a hero of your own., once: true}
