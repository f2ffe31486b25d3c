"""The verbs and views for agent hosts, over the Model Context Protocol."""
