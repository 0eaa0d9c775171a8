"""Four Alike: swap cards with the table until every pile is four of a kind."""
