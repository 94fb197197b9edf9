"""What the commands share: options, progress bars, and printing."""
