"""`make bench`. The method is told in docs/performance.md."""
