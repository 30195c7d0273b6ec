"""`python -m rulekeep`."""

from rulekeep.hosts.cli import main

if __name__ == "__main__":
    main(prog_name="rulekeep")
