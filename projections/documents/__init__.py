"""The assembled Markdown set. `contents.markdown_set` gives all of it."""
