name: mod
version: 1.0.0
requires: [game >=1]
