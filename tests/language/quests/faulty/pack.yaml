name: faulty
version: 1.0.0
requires: [quests]
