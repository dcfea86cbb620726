"""The pages that a server shows, each in a kernel of its own."""
