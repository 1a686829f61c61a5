"""A whole campaign in one file, which another installation can load. docs/archive.md has the format."""
