"""What staff do: manage, measure and steer."""
