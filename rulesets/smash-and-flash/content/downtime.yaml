# What there is to do between jobs.

rests:
  night:
    name: a night of broth and stitches
    after_each_job: true
    heal: target.trauma
    description: Clears every trauma box.

errands:
  fence:
    name: Visit the fence
    description: Buys and sells, and asks nothing.
    guard: coin > 0 or stash != [] or satchel != []
    sells_all: true
    buys_at: 50
