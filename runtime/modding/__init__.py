"""From folders and zips to definitions."""
