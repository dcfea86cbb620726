"""The Muppet Show Game in a notebook."""
