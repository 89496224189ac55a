"""Exercises to hand out: sheets and keys in HTML and LaTeX, and questions for a course's quiz."""
