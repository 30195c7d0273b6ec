"""The flat code that every back end runs: its nodes, and the passes that make and price it."""
