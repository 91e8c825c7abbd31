"""Sending messages, read receipts and room keys."""
