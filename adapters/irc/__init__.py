"""The IRC adapter. Start at `adapter.py`: it keeps a `Link` up, and speaks through a `Sender`."""
