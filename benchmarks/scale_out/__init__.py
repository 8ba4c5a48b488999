"""`make scale-out`. The method is told in docs/operations.md."""
