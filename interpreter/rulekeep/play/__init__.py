"""Playing a game: sessions that pause at each question, with their saves and scripts."""
