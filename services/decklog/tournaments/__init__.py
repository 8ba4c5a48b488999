"""Running a tournament: entry, rounds, results, and what is shown of them."""
