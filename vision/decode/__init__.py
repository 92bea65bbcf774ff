"""Turns evidence into boards and questions. Nothing here sees a pixel."""
