"""Guards the meaning of a rewrite: what was lost, changed, added or swapped."""
