"""Reading a book: its consolidated text, search, glossary, quick-reference sheet, redlines and exports."""
