"""States as plain shapes and words; still pictures, charts and trees."""
