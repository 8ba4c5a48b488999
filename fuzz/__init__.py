"""Coverage-guided fuzzing of every reader of the files that people send. `make fuzz` runs it."""
