"""One module per view. Each has `data(scene)`, and a template of its name in `templates/views`."""
