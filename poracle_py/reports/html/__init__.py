"""A report as one web page that needs no other file and no network."""

from poracle_py.reports.html.page import render_html, write_html

__all__ = ["render_html", "write_html"]
