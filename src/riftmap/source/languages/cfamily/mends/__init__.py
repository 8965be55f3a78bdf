"""Rewrites valid code that the grammars lack, near the places where they stumble. Every line keeps its number."""
