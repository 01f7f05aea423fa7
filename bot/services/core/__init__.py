"""What every use case stands on: its context, its unit of work and the backend that runs it."""
