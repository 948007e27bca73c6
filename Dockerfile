FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY migrations migrations
RUN python -m venv /opt/nocturne \
    && /opt/nocturne/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.12-slim
RUN useradd --system --uid 10001 nocturne && install -d -o nocturne /app/data /app/data/backups
COPY --from=build /opt/nocturne /opt/nocturne
ENV PATH=/opt/nocturne/bin:$PATH PYTHONUNBUFFERED=1 METRICS_PORT=9108
USER nocturne
WORKDIR /app
VOLUME /app/data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["nocturne", "health"]
ENTRYPOINT ["nocturne"]
CMD ["run"]
