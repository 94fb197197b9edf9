"""Worker processes, so that no visitor's work holds the server's interpreter or fills its memory."""
