"""What the indexer, the retriever and the ranker share."""
