"""Only the test tools need pydantic. Litestar loads it wherever it finds it, which users' servers never do."""

raise ModuleNotFoundError("No module named 'pydantic'", name="pydantic")
