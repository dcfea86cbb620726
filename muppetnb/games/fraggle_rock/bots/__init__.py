"""Fraggle Rock's own bots."""
