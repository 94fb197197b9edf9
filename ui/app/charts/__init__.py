"""From values to SVG pictures."""
