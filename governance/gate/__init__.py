"""The write gate: reads observations, resolves their mentions, stores their claims and tells the writer."""
