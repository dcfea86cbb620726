"""Fraggle Rock."""
