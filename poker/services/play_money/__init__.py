"""What staff decide about play money: what players are given, bonuses, and seasons."""
