"""Learn probability by playing The Muppet Show Game and Fraggle Rock."""
