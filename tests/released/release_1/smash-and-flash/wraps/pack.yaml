name: smash-and-flash-wraps
version: 1.0.0
requires:
  - smash-and-flash
