"""Standing rules: a person's authorisation for a class of claims."""
