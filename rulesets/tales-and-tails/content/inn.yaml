# Rests, and what there is to do at the inn.

rests:
  short:
    name: Take a short rest
    at_home: false
    by_choice_only: true
    mends: d6
    specks: -1
  sleep:
    name: Take a long rest
    description: full HP, no Specks, abilities back
    is_long: true
    days: 1
    mends: user.max_hp
    specks: -most_specks

errands:
  shop:
    name: See what the pedlar has
    description: you have {money(coin)}
    sells_all: true
