"""Rewrites valid code that the grammars lack, so that it parses. Every line keeps its number."""
