"""What each seat knows, worked out from what it has been shown and from nothing else."""
