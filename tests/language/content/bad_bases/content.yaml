monsters:
  hen: {based_on: egg}
  egg: {based_on: hen}  # error: cannot be based on itself
  imp: {based_on: [hen]}  # error: expected an id, found a list
  elf: {based_on: king}  # error: `bosses.king` is a Boss
  bat: {based_on: lairs.cave}  # error: expected Monster, found Lair
  rat:
    name: Rat
    young: {based_on: rat}  # error: it would never end
bosses:
  king: {name: King}
lairs:
  cave:
