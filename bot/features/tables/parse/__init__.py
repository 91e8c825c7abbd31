"""Reading the arguments of table commands."""
