name: death-saves
version: 1.0.0
