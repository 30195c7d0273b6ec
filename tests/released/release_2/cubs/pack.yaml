name: cubs
version: 1.0.0
requires: [tales-and-tails]
