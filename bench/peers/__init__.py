"""What an operator might pick instead, each set up as its own documentation advises."""
