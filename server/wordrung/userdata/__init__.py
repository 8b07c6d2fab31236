"""What the user owns: overrides, saved words and installed lexicons."""
