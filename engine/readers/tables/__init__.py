"""From bytes to columns.

`content` gives the text. `first_lines` finds its separator, and `layout` its header, with the help
of `body`. `head` says what the columns seem to hold, and `table` reads them through `scanning`.
"""
