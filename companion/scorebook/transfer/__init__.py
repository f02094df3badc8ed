"""Bringing scores in from files, and taking them out again."""

MEGABYTE = 1024 * 1024
# Room for a group's own JSON with 100,000 hands of cards. A spreadsheet's limit is far lower.
MOST_UPLOAD_BYTES = 100 * MEGABYTE
