# A pack is checked whole, so `check` and `test` take its folder in `args`, not changed files.
- id: rulekeep-check
  name: rulekeep check
  description: Report every mistake in a Rulekeep pack.
  language: python
  entry: rulekeep check
  args: [--strict, .]
  files: (?i)\.(rules|ya?ml|[ct]sv|zip)$
  pass_filenames: false

- id: rulekeep-test
  name: rulekeep test
  description: Run a Rulekeep pack's rule tests.
  language: python
  entry: rulekeep test
  args: [.]
  files: (?i)\.(rules|ya?ml|[ct]sv|zip)$
  pass_filenames: false

- id: rulekeep-fmt
  name: rulekeep fmt
  description: Lay out .rules files in the one style.
  language: python
  entry: rulekeep fmt
  files: (?i)\.rules$
