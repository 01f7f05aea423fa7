"""Reading the ledger, checking it, and taking entries back."""
