"""Builds and serves the site. Never shipped to the browser."""
