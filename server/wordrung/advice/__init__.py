"""From a document and settings to findings and replacements."""
