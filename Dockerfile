FROM python:3.13-slim-trixie AS build
RUN pip install --no-cache-dir uv
COPY . /source
WORKDIR /source
RUN UV_PROJECT_ENVIRONMENT=/opt/mus uv sync --frozen --no-dev --no-editable --extra postgres --compile-bytecode

FROM python:3.13-slim-trixie
# The client programs are for `mus backup` and `mus restore`, and match deploy/compose.several.yaml's server.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system mus \
    && install -d -o mus -m 700 /data /backups
COPY --from=build /opt/mus /opt/mus
ENV PATH=/opt/mus/bin:$PATH MUS_DATA_DIR=/data MUS_BACKUP_DIR=/backups
USER mus
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["mus", "serve", "--host", "0.0.0.0"]
