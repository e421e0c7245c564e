"""Every use case that changes state, and the only caller that records in the ledger."""
