"""The routes that a load balancer and Prometheus ask."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily, InfoMetricFamily

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.web.service import CurrentBuild, ServedBuild

router = APIRouter(tags=["operations"])


@dataclass(frozen=True)
class Health:
    status: str
    build: str
    problems: list[str]


@router.api_route("/healthz", methods=["HEAD"], include_in_schema=False)
@router.get("/healthz", responses={503: {"model": Health}})
def health(request: Request, response: Response, build: CurrentBuild) -> Health:
    """Status 503 if the label file or the published build cannot be read."""
    problems = _problems(request, build)
    response.status_code = 503 if problems else 200
    return Health("failing" if problems else "ok", build.id, problems)


@router.get("/metrics", response_class=Response)
def metrics(request: Request, build: CurrentBuild) -> Response:
    """In Prometheus's text format."""
    problems = _problems(request, build)
    gauges = [
        GaugeMetricFamily("wikiweave_healthy", "1 if /healthz is ok.", not problems),
        GaugeMetricFamily("wikiweave_build_timestamp_seconds", "When it was made.", build.made),
        InfoMetricFamily("wikiweave_build", "The build that is served.", {"id": build.id}),
    ]
    with suppress(InputError):
        gauges.append(GaugeMetricFamily("wikiweave_labels", "Rows stored.", build.labels.size()))
    state = generate_latest(_Gauges(gauges))
    requests = generate_latest(request.app.state.metrics.registry)
    return Response(requests + state, media_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass(frozen=True)
class _Gauges:
    """Read as they are asked for, so they need no adding up over workers."""

    families: Sequence[Metric]

    def collect(self) -> Sequence[Metric]:
        return self.families


def _problems(request: Request, build: ServedBuild) -> list[str]:
    """The log has the details, which name the server's files."""
    is_behind = request.app.state.service.is_behind
    problems = ["The published build cannot be loaded, so an earlier one is served."] * is_behind
    try:
        build.labels.revision()
    except InputError as error:
        log.error("%s", error)
        problems.append("The label file cannot be read.")
    return problems
