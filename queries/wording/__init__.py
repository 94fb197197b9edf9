"""From the reasoner's values to sentences for players."""
