"""What a club brings: fleets, scenarios and house rules, and ways to try them out."""
