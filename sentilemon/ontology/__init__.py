"""The OWL vocabulary, the SHACL shapes, and the one mapping from the model to triples."""
