"""The editor of a teacher's own lessons: an outline, a form for each piece, and a live preview."""
