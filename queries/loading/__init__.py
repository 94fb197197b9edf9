"""From a name, a path or files in memory to an open book, and from text to a situation."""
