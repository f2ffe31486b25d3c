"""A quick look: the passages that bear on a question, found without a model."""
