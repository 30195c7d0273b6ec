errands:
  board: {name: The quest board, description: Work under the Castellan's seal.}
  drill_book: {name: The drill book, description: "Read every rule now, and unlock every choice."}
  market: {name: The market, description: "Draughts and flasks, for coin.", sells_all: true}
  muster_roll: {name: The muster roll, description: Make a hero of your own., once: true}
  change_gear: {name: Change gear, description: Hand it from hero to hero., guard: has_gear()}
  open_satchel: {name: Use an item, description: It takes no time., guard: "satchel != []"}
