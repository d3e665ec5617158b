"""The course's data sets, and readers for files of your own. `data/SOURCES.md` says where each came from."""
