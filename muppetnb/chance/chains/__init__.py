"""Markov chains: solving them, walking along them, and how long they last."""
