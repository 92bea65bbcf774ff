"""Who is let in, and to which data folder: this computer, the home network, or the whole world."""
