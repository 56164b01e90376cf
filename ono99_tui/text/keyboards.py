"""Keys that stand for others."""

AZERTY_DIGITS = dict(zip("&é\"'(§è!çà_", "12345678908", strict=True))
"""What an AZERTY keyboard's number row types without Shift, in Belgium and (for 8) in France."""
