"""Turns pixels into evidence. Nothing here decides what lies on a board."""
