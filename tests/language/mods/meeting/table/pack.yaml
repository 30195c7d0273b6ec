name: table
version: 1.0.0
requires: [early, late]
