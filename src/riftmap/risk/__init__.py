"""Rankings of where bugs are likely."""
