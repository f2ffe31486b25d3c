"""Verbs that more than one side has."""
