"""What can be done with a game. Nothing here knows of HTTP."""
