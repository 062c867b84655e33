"""Reading a night from a ledger file: Poker Now's, or one of our own."""
