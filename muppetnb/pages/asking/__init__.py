"""What the teacher puts to the whole class at once: a question of her own, or a game to call."""
