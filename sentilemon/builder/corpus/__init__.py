"""Turn a text corpus into cached parses, counts and word vectors, shard by shard."""
