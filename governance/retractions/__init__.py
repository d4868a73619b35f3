"""Takes back what an observation, an import, a source or a token wrote, and erases words for good."""
