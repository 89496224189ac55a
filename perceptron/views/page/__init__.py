"""The page's markup. The build and the browser both draw it with this code."""
