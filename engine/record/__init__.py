"""Keeping events and source bytes, and the one path by which they are written."""
