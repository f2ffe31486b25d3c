"""All prose and markup."""
