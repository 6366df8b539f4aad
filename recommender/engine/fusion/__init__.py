"""The fused matrix factorization paper (2024): ratings, topics and follows in one user vector."""
