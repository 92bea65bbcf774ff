"""What is drawn on a photo, or cut from it."""
