"""What an experiment is made of: each kind of stage, with its exact chances, its trials and its tree."""
