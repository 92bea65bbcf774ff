"""From pixels to a table of evidence. Nothing here decides what lies on a board."""
