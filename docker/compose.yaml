# Recsite on PostgreSQL and Redis. It does not start until docker/.env holds two passwords:
#
#   (umask 077; printf 'POSTGRES_PASSWORD=%s\nREDIS_PASSWORD=%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) > docker/.env)
#   docker compose -f docker/compose.yaml up --detach --scale worker=2
#
# Any variable of docs/operations.md, such as RECSITE_URL, goes into the same file.
name: recsite

x-recsite: &recsite
  build:
    context: ..
    dockerfile: docker/Dockerfile
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://recsite:${POSTGRES_PASSWORD:?set it in docker/.env}@postgres:5432/recsite
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in docker/.env}@redis:6379/0
  volumes:
    - home:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  web:
    <<: *recsite
    command: [recsite, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:8000:8000 # for a TLS proxy on this machine
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 2m

  worker:
    <<: *recsite
    command: [recsite, worker]
    stop_grace_period: 1m # to finish its stage; otherwise the training starts again
    healthcheck:
      test: [CMD-SHELL, "celery -A recsite.celery inspect ping --timeout 20 -d celery@$$(uname -n)"]
      interval: 1m
      start_period: 2m

  beat:
    <<: *recsite
    command: [recsite, beat, --touch, /tmp/beat]
    healthcheck:
      test: [CMD-SHELL, "find /tmp/beat -mmin -1 | grep -q ."]
      start_period: 2m

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: recsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, recsite]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

  redis:
    # It holds only messages, which are sent again when they are lost, so it keeps nothing on disk.
    image: redis:8-alpine
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in docker/.env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in docker/.env}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
    restart: unless-stopped

volumes:
  home:
  database:
