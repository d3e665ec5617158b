"""Speed and memory, against the professional libraries. Run it with `python start.py benchmark`."""
