"""Full-text search over an application's own files, as a tool for its agents."""
