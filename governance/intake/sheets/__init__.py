"""Reads CSV, TSV and .xlsx."""
