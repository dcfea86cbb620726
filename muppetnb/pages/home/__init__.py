"""The page of all her classes."""
