"""Read sources, compute features, classify, evaluate and assemble editions."""
