"""Writing a book: a draft that is edited a clause at a time, and bringing it in, reviewing it and saving it."""
