"""A small store for each thing that is kept."""
