"""Bringing scores in from files, and taking them out again.

A spreadsheet becomes a `plan`, in which `repeats` has found what is already here, and then
`tallies`. A group's own JSON is an `archive`, written by `archiving` and read by `restoring`.
`imports` is the way in to both, and `undoing` the way back.
"""

from companion.scorefiles.limits import MEGABYTE

# Room for a group's own JSON with 100,000 hands of cards. A spreadsheet's limit is far lower.
MOST_UPLOAD_BYTES = 100 * MEGABYTE
FIRST_YEAR, LAST_YEAR = 1900, 2200  # Of any date that comes in from a file.
