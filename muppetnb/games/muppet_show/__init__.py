"""The Muppet Show Game."""
