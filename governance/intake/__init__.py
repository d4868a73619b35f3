"""Thin adapters that turn files and other systems' events into observations for the one write path."""
