"""Each kind of route reports a failure in the way that its clients expect."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from wikiweave.errors import InputError, NetworkError, NotFoundError, StaleError, StorageError
from wikiweave.progress import log
from wikiweave.web.public_address import route_path
from wikiweave.web.rendering import page

FAILURES = (InputError, HTTPException, RequestValidationError, OSError)
_STATUSES = {
    NotFoundError: 404,
    NetworkError: 502,
    StorageError: 500,
    InputError: 400,
    RequestValidationError: 400,
}
_STATUSES_OF_CODES = {"signed_out": 401, "revoked": 403, "blocked": 403, "other_person": 409}
_CODES = {
    401: "not_started",
    403: "forbidden",
    404: "not_found",
    429: "too_often",
    500: "broken",
    502: "unreachable",
    503: "busy",
}


class Cause(BaseModel):
    message: str


class Failure(BaseModel):
    error: Cause


@dataclass(frozen=True)
class Problem:
    """What a page says of an error: the message `error_CODE`, filled in with the fields."""

    status: int
    code: str
    fields: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, error: Exception) -> "Problem":
        status = _reported_status(error)
        if isinstance(error, InputError) and error.code:
            return cls(status, error.code, error.fields)
        if isinstance(error, StaleError):
            log.warning("%s", error)
            return cls(status, "out_of_date")
        return cls(status, _CODES.get(status, "bad_request"))


def failure_response(request: Request, error: Exception) -> Response:
    headers = error.headers if isinstance(error, HTTPException) else None
    path = route_path(request.scope)
    if not path.startswith(("/API/", "/v2/", "/api/", "/v1/")):
        problem = Problem.of(error)
        response = page(request, "failure", problem=problem)
        response.headers.update(headers or {})
        return response
    status = _reported_status(error)
    message = _message(request, error, status)
    if path.startswith("/API/"):
        return JSONResponse(
            {"error": message}, 200 if status in (400, 404, 502) else status, headers
        )
    if path.startswith("/v1/"):
        fields = error.fields if isinstance(error, InputError) and status == 400 else {}
        return JSONResponse({"message": message, **fields}, status, headers)
    if path.startswith("/v2/") and status < 500:
        return PlainTextResponse(message, status, headers)
    return JSONResponse({"error": {"message": message}}, status, headers)


def _reported_status(error: Exception) -> int:
    """What is not the client's fault goes in the log."""
    if isinstance(error, HTTPException):
        return error.status_code
    if isinstance(error, InputError) and error.code in _STATUSES_OF_CODES:
        return _STATUSES_OF_CODES[error.code]
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    if status >= 500:
        log.error("%s", error)
    return status


def _message(request: Request, error: Exception, status: int) -> str:
    if isinstance(error, HTTPException):
        return error.detail
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc'][1:] or first['loc']))}: {first['msg']}."
    if status == 500:
        return "The server cannot use its files. Its log says why."
    # Clients are not told where the server keeps its files.
    root = request.app.state.settings.workspace
    message = str(error).replace(f"{root}:", "The workspace").replace(f"-w {root}", "-w WS")
    return re.sub(r"(?<![\w'])/(?:[^\s/:]+/)+([^\s/:]+:)", r"\1", message)
