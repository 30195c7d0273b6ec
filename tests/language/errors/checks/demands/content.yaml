bosses:
  ghost:  # error: ghost has no HP
    hp: 0
  titan:  # warning: a boss has at most 40 HP
    hp: 99
