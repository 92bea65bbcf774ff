"""Boards being corrected, and the games that they make up. Nothing here touches a file or the network."""
