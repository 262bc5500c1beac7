"""The article's systems: label propagation, features, the Markov logic network and BERT (sections 4 and 5)."""
