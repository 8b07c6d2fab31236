"""The language server. Only this package knows LSP types and position encodings."""
