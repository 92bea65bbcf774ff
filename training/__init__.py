"""The scene generator and the training code. Run from a checkout; never installed."""
