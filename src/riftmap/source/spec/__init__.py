"""What a language's specification is made of. The specifications themselves are in `languages/NAME/spec.py`."""
