"""Each kind of route reports a failure in the way that its clients expect."""

import re

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from wikiweave.errors import InputError, NetworkError, NotFoundError, StorageError
from wikiweave.progress import log
from wikiweave.web.rendering import page

FAILURES = (InputError, HTTPException, RequestValidationError, OSError)
_STATUSES = {NotFoundError: 404, NetworkError: 502, StorageError: 500, InputError: 400}


class Cause(BaseModel):
    message: str


class Failure(BaseModel):
    error: Cause


def failure_response(request: Request, error: Exception) -> Response:
    status, message = described(request, error)
    headers = error.headers if isinstance(error, HTTPException) else None
    path = request.scope["path"]
    if path.startswith("/API/"):
        return JSONResponse(
            {"error": message}, 200 if status in (400, 404, 502) else status, headers
        )
    if path.startswith("/v2/") and status < 500:
        return PlainTextResponse(message, status, headers)
    if path.startswith(("/v2/", "/api/")):
        return JSONResponse({"error": {"message": message}}, status, headers)
    response = page(request, "failure", status, message=message)
    response.headers.update(headers or {})
    return response


def described(request: Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return 400, f"{'.'.join(map(str, first['loc'][1:] or first['loc']))}: {first['msg']}."
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    if status >= 500:
        log.error("%s", error)
    if status == 500:
        return status, "The server cannot use its files. Its log says why."
    # Clients are not told where the server keeps its files.
    root = request.app.state.workspace
    message = str(error).replace(f"{root}:", "The workspace").replace(f"-w {root}", "-w WS")
    return status, re.sub(r"(?<![\w'])/(?:[^\s/:]+/)+([^\s/:]+:)", r"\1", message)
