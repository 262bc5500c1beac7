"""Learn which words shift polarity: the article's systems, and the default one that ships."""
