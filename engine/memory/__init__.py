"""What the person chose to keep from one run to the next."""
