"""What may leave the machine, and who said so."""
