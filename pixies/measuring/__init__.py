"""Labels photos, and measures recognition against the labels."""
