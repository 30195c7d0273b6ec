"""The back end that runs quiet code as WebAssembly.

It has no messages. Whatever might be a fault, and whatever it has no room or form for, is a trap,
and that one run is then made in Python. So it may overcharge steps, but must never undercharge.
"""
