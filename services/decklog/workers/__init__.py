"""Slow work. The server runs it in other processes, and the command line directly."""
