# Build from the repository's root: docker build -f docker/Dockerfile -t recsite .
FROM node:22-slim AS node

FROM python:3.11-slim AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
COPY requirements.txt /
RUN python -m venv /opt/recsite && /opt/recsite/bin/pip install --no-cache-dir -r /requirements.txt
COPY . /source
RUN pip wheel --no-deps --wheel-dir /dist /source && /opt/recsite/bin/pip install --no-deps /dist/recsite-*.whl

FROM python:3.11-slim
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 recsite && install -d -o recsite -g recsite -m 700 /data
COPY --from=build /opt/recsite /opt/recsite
ENV PATH=/opt/recsite/bin:$PATH RECSITE_HOME=/data NUMBA_CACHE_DIR=/data/compiled
USER 1000
WORKDIR /home/recsite
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["recsite", "serve", "--host", "0.0.0.0"]
