# For a repository with a mod's pack.yaml at its top. Save it as .github/workflows/rulekeep.yml.
name: Rulekeep

on: [push, pull_request]

permissions:
  contents: read

env:
  # Where pip gets Rulekeep. Name its repository, and the tag or commit that the mod is tested with.
  RULEKEEP: git+https://github.com/OWNER/rulekeep@TAG

jobs:
  mod:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install Rulekeep
        run: pip install "$RULEKEEP"

      # Each mistake is marked on its own line of the pull request.
      - name: Check
        run: rulekeep check . --strict --format github

      - name: Test
        run: rulekeep test . --fail-under 90 --junit .reports/tests.xml

      # With a fixed seed, a commit that passes once always passes.
      - name: Playtest
        run: rulekeep playtest -p . --seed 1 --scripts .reports

      # Unpack it to .reports/ in a checkout, and `rulekeep play --script` shows each failure.
      - name: Keep the reports
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: .reports
          include-hidden-files: true
          if-no-files-found: ignore
