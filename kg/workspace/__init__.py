"""The workspace: immutable Parquet shards under one manifest."""
