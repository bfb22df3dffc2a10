"""The explorer's pages. Each module has one `show` function."""
