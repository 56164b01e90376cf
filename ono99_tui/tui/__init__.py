"""The Textual app. It follows a link, paces its events, and draws them."""
