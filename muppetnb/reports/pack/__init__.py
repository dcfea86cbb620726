"""What is made for the teacher and for paper: guides, worksheets, and the pack that holds them."""
