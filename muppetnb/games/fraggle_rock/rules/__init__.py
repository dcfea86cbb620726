"""Fraggle Rock. F1 to F13 are the rulings in docs/rules.md."""
