"""The phone alone: static files in which this same Python runs in the browser, with no server."""
