"""Graphs and partitions as checked arrays, the bundled networks, and generators."""
