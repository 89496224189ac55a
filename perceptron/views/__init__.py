"""A run in, text out. Nothing here prints, or knows about the browser."""
