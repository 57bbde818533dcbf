"""Step 2: from candidates to a ranking, a verdict and an answer."""
