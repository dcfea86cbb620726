"""Fraggle Rock's own widgets."""
