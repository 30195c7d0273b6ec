name: first-speck
version: 0.1.0
description: The party hardly ever loses a fight, so for measuring it loses with its first Speck.
requires: [tales-and-tails]
