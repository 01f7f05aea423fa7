"""20 Below: shopping at creation, and Pushing a Resource in play."""
