"""Exercises: marking a student's step table, and making new ones."""
