"""The seeded scene generator: deal a board, lay it out, and photograph it."""
