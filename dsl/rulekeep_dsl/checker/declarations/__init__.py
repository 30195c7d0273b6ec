"""Makes a symbol for each type, routine and policy, and applies other packs' overrides."""
