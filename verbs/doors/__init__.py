"""The ways in. A door parses and prints, and decides nothing."""
