"""A real server, a bad network and a real browser, all on loopback. The browser tests use them too."""
