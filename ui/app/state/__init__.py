"""What outlasts a tap: the address, the session, open books and drafts."""
