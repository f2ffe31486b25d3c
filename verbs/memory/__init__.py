"""The memory commands, each declared once for every door."""
