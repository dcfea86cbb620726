"""Answers about experiments with no last outcome."""
