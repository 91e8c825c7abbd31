"""The YAML config: its keys, and clear errors for a wrong one."""
