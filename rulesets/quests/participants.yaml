participants:
  gm: {name: GM}
