"""One module or package for each page.

Each calls `dash.register_page(__name__, path=…, title=…)` and defines `layout(**query)`. It gets
the workspace from `current_workspace()`. An `InputError` from its layout becomes the page's failed
state, and one from a callback becomes a notice. A change to the query alone, by `history.pushState`
or Back, does not draw the page again. Slow work takes `background_callback` from `background/`.
Colours are the variables in `assets/base.css`.
"""
