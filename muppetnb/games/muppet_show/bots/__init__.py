"""The Muppet Show Game's own bots."""
