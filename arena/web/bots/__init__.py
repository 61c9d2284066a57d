"""Pages for uploading bots and looking at them."""
