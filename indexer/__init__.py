"""From users' files to an archive."""
