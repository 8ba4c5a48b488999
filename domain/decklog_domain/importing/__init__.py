"""Reading what people write: fleet sheets, scenarios, house rules and pairings."""
