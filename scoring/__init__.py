"""The rules of Pixies, in pure Python."""
