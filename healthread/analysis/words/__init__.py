"""The one route for every finding about words.

`route.py` takes four steps, with a module each: `matching`, `explanations`, `overlaps`, `advice`.
"""
