"""All that the app may use beside the public API: a module for each group of pages. None of it is public."""
