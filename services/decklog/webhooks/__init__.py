"""Webhooks: who has asked to be told, what there is to tell, and how each service wants it."""
