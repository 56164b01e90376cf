"""The Textual app. It subscribes to a table, paces its events, and draws them."""
