"""The running service: connections, reloads, backups and logs."""
