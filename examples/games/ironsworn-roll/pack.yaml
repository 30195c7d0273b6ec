name: ironsworn-roll
version: 1.0.0
