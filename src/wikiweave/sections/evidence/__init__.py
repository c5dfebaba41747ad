"""What the articles and the concept table say of titles, in any language and with no encoder."""
