"""Puts cards, events, rules and problems into the sentences that every front end shows."""
