"""The ways in: copying the course, and starting JupyterLab, Voilà or JupyterLite on it."""
