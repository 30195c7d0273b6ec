name: table
version: 1.0.0
requires: [sequel, late]
