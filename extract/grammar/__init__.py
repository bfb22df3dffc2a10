"""What the dependency tree says: cue words, their two ends, negation and hedging."""
