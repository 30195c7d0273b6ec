"""The terminal as a host of a session: what `rulekeep play` shows, reads and keeps."""
