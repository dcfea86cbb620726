"""What the teacher's link shows, and what the projector's does."""
