"""What `check` and `test` found, in the formats that other programs read."""
