"""What is done: each verb declared once, and the doors to them."""
