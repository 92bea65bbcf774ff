"""A game in, HTML out, with its style and its taps. Both pages show these, and they know neither."""
