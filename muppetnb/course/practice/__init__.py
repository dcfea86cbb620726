"""The templates of the practice questions. Importing this enters them all."""
