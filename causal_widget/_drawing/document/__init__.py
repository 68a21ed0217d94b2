"""The document: one HTML file that needs no network and no script. Start at `page.py`."""
