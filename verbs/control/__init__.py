"""What the verbs of control share."""
