"""Opening the course's notebooks in JupyterLab, and waking them there."""
