"""The version of Rulekeep, which the package's metadata is made from."""

VERSION = "0.3.0"
