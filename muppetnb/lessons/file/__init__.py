"""A lesson as one Markdown file. docs/lesson-files.md is the manual."""
