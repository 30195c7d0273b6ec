name: tales-and-tails-wraps
version: 1.0.0
requires:
  - tales-and-tails
