"""A GM's direct controls: adjusting, freezing and answering requests."""
