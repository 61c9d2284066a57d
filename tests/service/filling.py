"""Reading a page's form as a browser would send it."""

import html
import re


def hidden_fields(page, having=""):
    """Those of the page's last form that has this text."""
    form = [form for form in page.text.split("<form") if having in form][-1]
    found = re.findall(r'<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?', form)
    return {name: html.unescape(value) for name, value in found}
