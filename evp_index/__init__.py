"""The vocabulary: senses with CEFR levels, phrase patterns, importers and the compiled index."""
