"""A graph, or one concept's neighbourhood, in the forms that other tools read."""
