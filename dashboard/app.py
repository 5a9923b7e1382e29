"""Builds the Dash app: the shell, and each page that `dashboard/pages` holds."""

import pkgutil
import secrets
from importlib import import_module
from pathlib import PurePosixPath

from dash import Dash
from flask import Response, request

from hotways.dashboard import pages
from hotways.dashboard.background.manager import Manager
from hotways.dashboard.components.shell import INDEX_PAGE, report_error, shell
from hotways.dashboard.resources import ASSETS
from hotways.dashboard.server.access import Access
from hotways.dashboard.server.downloads import downloads
from hotways.dashboard.server.uploads import uploads
from hotways.dashboard.wording import for_page
from hotways.dashboard.workspace import Workspace
from hotways.engine.errors import InputError

# Windows' registry may call these plain text, which a browser that is told not to sniff refuses.
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_FILES = ("/assets/", "/_dash-component-suites/")


def create_app(workspace: Workspace, access: Access) -> Dash:
    """Call this once in a process: Dash hands the pages' callbacks to the first app."""
    background = Manager(workspace, report_error, preload="hotways.dashboard.background_preload")
    app = Dash(
        __name__,
        title="HotWays",
        update_title="",
        assets_folder=str(ASSETS),
        assets_ignore=r"\.mjs$",  # An explorer imports the modules that it needs.
        index_string=INDEX_PAGE,
        suppress_callback_exceptions=True,
        use_pages=False,  # The shell routes; see `components.shell`.
        enable_mcp=False,
        on_error=report_error,
        background_callback_manager=background,
    )
    import_pages()
    app.layout = shell()
    app.server.secret_key = secrets.token_bytes()  # Or Dash would keep one in the cache.
    app.server.extensions.update(workspace=workspace, background=background)
    app.server.register_blueprint(uploads)
    app.server.register_blueprint(downloads)
    app.server.register_error_handler(InputError, lambda error: ({"error": for_page(error)}, 400))
    app.server.after_request(_with_file_headers)
    access.guard(app.server, app.csp_hashes())
    return app


def import_pages() -> None:
    for page in pkgutil.iter_modules(pages.__path__):
        import_module(f"{pages.__name__}.{page.name}")


def _with_file_headers(response: Response) -> Response:
    """Give a script, style or icon its type, and let the browser keep it where that is safe."""
    kind = _TYPES.get(PurePosixPath(request.path).suffix)
    if kind and response.status_code == 200 and request.path.startswith(_FILES):
        response.mimetype = kind
        # Dash puts a file's time in `m`, so a changed file has a new address.
        if "m" in request.args or kind == _TYPES[".svg"]:
            response.headers["Cache-Control"] = "private, max-age=86400"
    return response
