"""Error patterns, and the search for the cause of an incorrect answer."""
