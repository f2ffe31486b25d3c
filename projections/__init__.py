"""What is read: views of the record, and the assembled documents."""
