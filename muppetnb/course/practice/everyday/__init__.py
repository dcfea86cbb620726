"""Questions as an exam would set them, which need no knowledge of the games."""
