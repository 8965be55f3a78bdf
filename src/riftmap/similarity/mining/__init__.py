"""What holds within one table: its items, frequent itemsets, association rules and defect rules."""
