"""What any game is: its state, board file, observable model, saves and pictures."""
