"""Rating prediction: the members, and the model that combines them."""
