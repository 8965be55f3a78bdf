"""How alike two tables are, by their profiles, their rules or their frequent itemsets."""
