"""Keeps pools and decks from multiplying the solver's states.

`demand` finds all that the rules can tell of each list. Where a list comes from dice, from a
repeated roll or from a shuffle, `sources` has it dealt as just one stand-in for each set of lists
that cannot be told apart, and the rules then run on that unchanged. `decks` leaves any other
shuffle undone until a card is looked at.
"""
