"""A pupil's work: its entries, her attempts, hand-ins, and the readers of earlier formats."""
