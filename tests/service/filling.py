"""Reading a page's form as a browser would send it."""

import html
import re


def hidden_fields(page):
    """Those of the page's last form."""
    form = page.text.rpartition("<form")[2]
    found = re.findall(r'<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?', form)
    return {name: html.unescape(value) for name, value in found}
