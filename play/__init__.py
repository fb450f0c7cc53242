"""Play that spans several actions or sheets: taking a hit in steps, gifts, and prompts that wait for an answer."""
