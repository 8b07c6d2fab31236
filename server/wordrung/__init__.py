"""Wordrung."""
