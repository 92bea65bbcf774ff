"""One function for each thing that a player can do.

Phones keep requests, so an action that is renamed needs a line in `storage/upgrades/old_requests.py`.
"""
