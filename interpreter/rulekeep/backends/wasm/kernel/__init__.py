"""What native code runs on: its values, primitives and dice.

These functions are never called from Python. They are written in the small part of it that
`transpile` turns into WebAssembly, where every value is one 64-bit word.
"""
