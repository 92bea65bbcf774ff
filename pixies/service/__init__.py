"""One function for each thing that a player can do. Phones keep requests, so names and arguments must last."""
