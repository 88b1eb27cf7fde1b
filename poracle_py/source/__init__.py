"""Java as text, on tree-sitter."""
