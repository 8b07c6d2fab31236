"""The sentence cache, and resolving a document."""
