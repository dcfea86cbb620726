"""What a teacher reads: the tally, the markbook, its downloads and the teacher's pack."""
