"""A model reads the observations that came without claims."""
