"""The lenses' verbs, and the chair's."""
