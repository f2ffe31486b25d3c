"""Memory as it is read and exported."""
