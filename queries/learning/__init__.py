"""Teaching a book from its ontology alone: lessons, a scene to try each rule on, and quizzes."""
