"""Fetching and running the encoder and the LLM."""
