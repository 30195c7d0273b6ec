obstacles:
  wall: {name: the garden wall, story: "It is twice your height, and wet.", difficulty: 1}
  porter: {name: the night porter, story: "He has a lamp, a dog and nothing to read.", difficulty: 2}
  stair: {name: the back stair, story: "Every third tread creaks.", difficulty: 1}
  guests: {name: the late guests, story: "Their card game will not end.", difficulty: 2}
  lock: {name: the study lock, story: "It cost more than your house.", difficulty: 3}
