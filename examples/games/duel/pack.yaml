name: duel
version: 1.0.0
