"""The report: its sentences, their anchors, and changes to them."""
