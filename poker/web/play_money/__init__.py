"""The console's page of play money, and the standings of past seasons."""
