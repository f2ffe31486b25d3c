"""report.html: the whole set in one file."""
