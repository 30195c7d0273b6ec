# The whole tutorial. Each lesson is played by hand with set dice, and the policy does the rest.
format: 1
packs: [smash-and-flash]
seed: 1
steps:
  - {ask: seat_gm, answer: solo}

  # A basic action, melee, cover and return fire.
  - {ask: next_quest, answer: last_orders}
  - {ask: choice, answer: talk}
  - {ask: who_tries, answer: vesper, dice: [4, 6, 1, 2], expect: medkits == 3}
  - {ask: action, answer: brawl, dice: [6, 5, 4, 1, 1, 6, 2, 2, 2, 1, 1, 5], said: Tusk drops}
  - {ask: destination, answer: counter}
  - {ask: action, answer: move}
  - {ask: destination, answer: counter}
  - {ask: action, answer: wait}
  - {ask: action, answer: move}
  - {ask: destination, answer: counter, expect: room_left(covers.counter) == 0}
  - {ask: action, answer: wait, dice: [1, 1, 6, 6, 6]}
  - {ask: return_fire, answer: always, said: fires back}
  - {policy: professional, until: next_quest, expect: quests.last_orders.completed}

  # Trauma to a thing, and an extended action.
  - {ask: next_quest, answer: wheels}
  - {ask: choice, answer: forge}
  - {ask: who_tries, answer: moth, dice: [6, 6, 1, 1, 1, 1, 3, 3], expect: gear.van.trauma == 2}
  - {ask: who_tries, answer: vesper, dice: [1, 2, 3, 3], said: IN DANGER}
  - {ask: carry_on, answer: vesper, dice: [4, 5, 6, 6, 4, 4, 5, 1]}
  - {ask: who_tries, answer: moth, dice: [6, 1, 1, 1, 1], expect: gear.van.trauma == 0}

  # Cover that fills up, a grenade, and a hack taken over under fire.
  - {ask: next_quest, answer: the_ledger}
  - {ask: choice, answer: bluff}
  - {ask: who_tries, answer: vesper, dice: [5, 5, 1, 1]}
  - {ask: action, answer: move}
  - {ask: destination, answer: console}
  - {ask: action, answer: wait}
  - {ask: action, answer: move}
  - ask: destination
    answer: rack
    expect: all(room_left(cover) == 0 for cover in cover_here())
  - {ask: action, answer: grenade}
  - ask: target
    answer: blast_shield
    dice: [6, 6, 6, 1, 1, 2, 2, 2, 2, 1, 1, 6, 6, 1, 2, 2, 2, 6, 6]
    said: [Reyes drops, "Visor gets clear, and is Exposed", Rookie drops]
  - ask: action
    answer: work
    dice: [4, 5, 6, 1, 1]
    said: [Moth takes over from Anvil, The danger remains]
    expect: certain(objective).progress == 3 and certain(objective).status == under_way
  - {policy: professional, until: save_life}
  - {ask: save_life, answer: help, expect: quests.the_ledger.completed}

  # A BDH's last action.
  - {ask: next_quest, answer: high_water}
  - {ask: choice, answer: reyes, expect: heroes.deacon.vitality == fading}
  - {ask: declare_death, answer: die}
  - {ask: action, answer: gunfire}
  - ask: target
    answer: bailiff
    dice: [4, 4, 4, 5, 6, 1, 2, 3, 6, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5, 6, 6, 6]
    said: [The Bailiff takes 3 trauma, Deacon is dead]
  - {policy: professional, said: Nobody touches the fourth, result: victory}
