"""Sending messages, receipts and room keys."""
