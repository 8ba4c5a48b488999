"""Background jobs. No duty needs a leader: any server may try, and the store lets one win."""
