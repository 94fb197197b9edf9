"""One reader a file format. Each gives the same blocks, and says what it left out."""
