"""What a rulebook is: its model, its language, its OWL graph and its editions."""
