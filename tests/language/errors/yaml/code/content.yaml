feats:
  cleave:
    on_hit: |
      if damge > 1:  # error: did you mean `damage`?
          say cost  # error: write `self.cost`
      say 1 +  # error: expected a value
    usable: round + 1  # error: expected bool, found int
    story: "{heor} swings"  # error: did you mean `hero`?
  parry:
    on_hit: say cleave  # error: write `feats.cleave`
    usable: roll d6 > 3  # error: a formula only reads
    story: The {hero parries  # error: this `{` is never closed
  feint:
    on_hit: [say 1]  # error: expected code or text
    usable: "round >"  # error: expected a value
