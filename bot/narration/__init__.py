"""The referee's words. They live in voice files; the code only names them."""
