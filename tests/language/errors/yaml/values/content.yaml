monstres:  # error: did you mean `monsters`?
  bat: {}
monsters:
  rat:
    hp: 1.5  # error: write a whole number
    flies: maybe  # error: write `true` or `false`
    size: smal  # error: did you mean `small`?
    bite: 2d6k1  # error: write `kh` to keep the highest
    tags: vermin  # error: write `[vermin]`
    prey: rta  # error: there is no monster called `rta`
    loot: {huge: 1}  # error: `loot` does not take `huge`
  cat:
    Name: Cat  # error: did you mean `name`?
    name: {the: cat}  # error: in quotes
    bite: (roll d6)d6  # error: dice that are written out
  dog: {name: Dog, the good}  # error: inside `{...}` a comma ends the value
  elk: 3  # error: expected the fields of Monster
  fox:
    if: true  # error: write `appears_if`
    loot: {small: 1d4}  # error: dice go under `random_loot`
  giant rat: {}  # error: write `giant_rat`
  hen:
    based_on: hen  # error: cannot be based on itself
  owl:
    based_on: cta  # error: there is no monster called `cta`
  yak:
    name: Yak #2  # error: put the whole text in quotes
lairs:
  den: {}  # error: `lairs.den` needs `depth`
