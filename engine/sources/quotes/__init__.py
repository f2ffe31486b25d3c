"""Finding a quote in a source: exact, once typography and layout are folded away."""
