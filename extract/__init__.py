"""One `Document` in, one `Annotation` out."""
