"""A model judges the pairs that the local scorer leaves: in batches, then in a second look."""
