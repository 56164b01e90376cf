"""The core's screens and dialogs. Each is imported when it first opens, which keeps the first frame early."""
