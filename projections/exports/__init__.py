"""The report as a PDF or a Word document, and its bibliography for reference managers."""
