"""Odds, best play, bots and tournaments."""
