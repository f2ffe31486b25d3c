"""From a source's bytes to what its reader sees, one module a format."""
