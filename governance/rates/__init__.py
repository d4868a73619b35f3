"""Rate limits on signing in, on making credentials and on wrong tokens."""
