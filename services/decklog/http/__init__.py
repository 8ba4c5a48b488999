"""The REST API. Each route is declared once, for both Litestar and the OpenAPI spec."""
