"""The catalogue, its audience, and the lists made from them."""
