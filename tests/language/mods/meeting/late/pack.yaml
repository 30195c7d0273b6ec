name: late
version: 1.0.0
requires: [game]
