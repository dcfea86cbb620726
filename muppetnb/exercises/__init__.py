"""Practice: questions with fresh numbers, a pupil's record of them, and sheets to print."""
