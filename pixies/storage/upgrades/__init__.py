"""Converts what earlier releases stored, once. No other code knows those forms."""
