name: gambits
version: 1.0.0
requires: [heros-gambit]
