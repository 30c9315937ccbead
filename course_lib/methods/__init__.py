"""The methods of the lectures, one idea to a module."""
