"""Sample content for `recsite demo`: a small catalogue and a simulated audience for it."""
