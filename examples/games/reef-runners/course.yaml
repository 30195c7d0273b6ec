legs:
  harbour: {name: the harbour mouth, hazards: 1}
  shoals: {name: the shoals, hazards: 2}
  teeth: {name: the Teeth, hazards: 3}
  home: {name: the run home, hazards: 2}
