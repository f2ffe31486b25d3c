"""Blue's verbs, and the lanes'."""
