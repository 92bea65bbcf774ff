"""A round that is not stored, as the Python API and the commands read it."""
