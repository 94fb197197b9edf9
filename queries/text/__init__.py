"""An edition as text: consolidated, searched, and summed up in a glossary and a reference sheet."""
