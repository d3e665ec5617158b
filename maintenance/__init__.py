"""Programs for the authors. None is part of the installed package."""
