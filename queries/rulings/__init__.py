"""From a situation and its questions to answers and rulings, with their explanations."""
