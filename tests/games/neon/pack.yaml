name: neon
version: 1.0.0
description: What Smash & Flash adds to the effect kit, tried with YAML alone.
requires: [smash-and-flash]
