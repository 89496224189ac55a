"""A different exercise for each student of a class, and the marks on what they hand in."""
