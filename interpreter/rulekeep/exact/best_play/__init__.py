"""Best play: a game as a graph of chance and choice, and the value of each of its nodes."""
