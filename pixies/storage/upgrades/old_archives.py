"""The archives of release 0.2 have no manifest."""

#: What stands in for the missing one.
MANIFEST = b'{"format": 1}'
