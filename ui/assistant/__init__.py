"""The server for an author's own assistant, over the Model Context Protocol."""
