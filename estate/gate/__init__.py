"""An independent verdict on a change in any git repository. It needs no estate and no ledger."""
