"""A class's results: pupils' hand-ins, and tables of what groups counted."""
