"""Grading a class: find the submissions, run them, and write grades and feedback."""
