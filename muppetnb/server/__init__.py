"""Serving the app and a live class: sockets, links, sign-in and limits."""
