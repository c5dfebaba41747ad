"""One module per claim. Each prints ours beside a peer, measured in the same run."""
