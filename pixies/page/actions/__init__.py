"""What each tap does. A template names an action with `does`, and its annotations say what it accepts."""
