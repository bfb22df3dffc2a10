"""The command line and the explorer: parse arguments, call, show."""
