"""The bench's verbs."""
