"""From a photo to a reading: load, detect, refine, read, fit the grid, find stacks, settle."""
