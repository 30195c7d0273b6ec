"""What compiled code runs on: values, dice, errors, and the machine that holds one game's state."""
