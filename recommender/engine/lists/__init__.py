"""Lists: scorers find candidates, a ranker orders them, and the policy makes a page of them."""
