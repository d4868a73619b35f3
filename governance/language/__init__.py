"""Reads values, and checks a claim against the words it rests on, in English and Chinese."""
