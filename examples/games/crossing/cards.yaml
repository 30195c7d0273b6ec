cards:
  step: {name: Step, copies: 4, moves: [[1, 0], [0, 1], [-1, 0], [0, -1]]}
  sidle: {name: Sidle, copies: 3, moves: [[1, 1], [1, -1], [-1, 1]]}
  leap: {name: Leap, copies: 2, moves: [[2, 0], [0, 2]]}
  stumble: {name: Stumble, copies: 3, moves: [[-1, 0], [0, -1], [-1, -1]]}
