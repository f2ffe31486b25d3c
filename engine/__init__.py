"""What is true: events, state, rules, open work, dispatch and the record."""
