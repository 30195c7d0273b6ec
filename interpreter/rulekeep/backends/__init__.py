"""The writers of code that runs: Python for every use, and WebAssembly for many quiet runs."""
