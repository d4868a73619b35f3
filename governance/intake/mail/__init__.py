"""Reads mail messages and mbox files."""
