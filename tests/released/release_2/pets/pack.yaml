name: pets
version: 1.0.0
requires: [heros-gambit]
