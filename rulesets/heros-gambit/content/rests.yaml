rests:
  short:
    name: Short rest
    description: Halves fatigue and heals the hurt, once between fights.
    mends: {hurt: healthy}
    eases: fatigue / 2 rounded down
    at_home: false
  long:
    name: Long rest
    description: A day. Clears fatigue, and mends all but the maimed a step.
    mends: {hurt: healthy, wounded: hurt, unconscious: maimed}
    eases: 0
    days: 1
  week:
    name: A week's rest
    description: Seven days. All the living are healed and fresh.
    mends: {hurt: healthy, wounded: healthy, maimed: healthy, unconscious: healthy}
    eases: 0
    days: 7

errands:
  chapel: {name: The chapel, description: "Healing, for coin."}
