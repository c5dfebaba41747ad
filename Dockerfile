# docs/service.md says how to run it.
FROM python:3.11-slim

# Empty for a workspace that was aligned with `--encoder none`, which needs no PyTorch.
ARG EXTRAS=neural,faiss
COPY . /source
RUN set -e; \
    pip="pip install --no-cache-dir --constraint /source/constraints.txt"; \
    case "$EXTRAS" in *neural*) $pip torch ;; esac; \
    $pip "/source[$EXTRAS]"; \
    rm -r /source; \
    useradd --uid 1000 wikiweave; \
    install -d -o wikiweave /data

USER wikiweave
WORKDIR /data
VOLUME /data
ENV WIKIWEAVE_CACHE=/data/cache HF_HOME=/data/models
EXPOSE 8000
HEALTHCHECK --start-period=5m CMD \
    ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["wikiweave"]
CMD ["serve", "-w", "ws", "--host", "0.0.0.0", "--access-log", "-"]
