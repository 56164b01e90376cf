"""Playing over a network. Nothing imports this until someone hosts or joins."""
