"""An export or an archive as static pages."""
