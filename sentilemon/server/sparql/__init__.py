"""Read-only SPARQL. pyoxigraph has no timeout and can crash, so queries run in processes that can be lost."""
