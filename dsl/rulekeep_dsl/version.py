"""The version of Rulekeep, which the package's metadata is made from."""

VERSION = "0.2.0"
