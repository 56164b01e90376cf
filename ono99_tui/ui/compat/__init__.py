"""Each module here works round one fault in Textual. tests/ui/test_compat.py says when it can go."""
