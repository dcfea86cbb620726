"""Reading what a teacher pastes or uploads: codes, and tables of what groups counted."""
