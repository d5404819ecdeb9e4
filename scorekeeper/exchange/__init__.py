"""Games and tables as files: JSON, score sheets and plain text."""
