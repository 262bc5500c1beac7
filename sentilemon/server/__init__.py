"""The lookup API, SPARQL, pages and dumps. Nothing here writes to an edition or imports the builder."""
