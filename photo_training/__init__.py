"""Draws scenes of cards, and trains the photo reader's models on them. See docs/photo.md."""
