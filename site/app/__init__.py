"""The page in the browser: the only code that touches the DOM."""
