"""What is kept under `PIXIES_HOME`."""
