"""Makes many quiet runs, on whichever engine suits.

Each run's dice come from the seed and that run's number alone, so no outcome depends on the engine,
or on how the runs are shared out.
"""
