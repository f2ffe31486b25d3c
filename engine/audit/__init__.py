"""Putting an existing report on trial: its citations become anchors, and its claims are looked up."""
