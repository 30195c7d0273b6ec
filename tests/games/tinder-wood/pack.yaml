name: tinder-wood
version: 1.0.0
description: Each family of what designers write, in the words of Tales & Tails and in whole fights.
requires: [tales-and-tails]
