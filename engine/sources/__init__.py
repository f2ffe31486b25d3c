"""Sources: finding, fetching, reading and quoting them."""
