"""The public Python interface: a table in this process, a client for a server, and bots. It imports no server."""
