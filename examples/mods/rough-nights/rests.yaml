patch:
  - at: rests.short.description
    set: On a Survival save, halves fatigue and heals the hurt. One between encounters.
