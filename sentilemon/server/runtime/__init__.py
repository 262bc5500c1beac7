"""What a server process runs on: the gateway from HTTP, the served edition, its lookup index and the metrics."""
