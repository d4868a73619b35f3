# UNTESTED: no container engine has run this file. docs/deploying.md says what was checked, and what goes in .env.
name: ratifact

x-ratifact: &ratifact
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  environment:
    DATABASE_URL: postgres://ratifact@postgres/ratifact
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    REDIS_URL: redis://redis:6379/0
    RATIFACT_URL: ${RATIFACT_URL:?Set it in .env}
    RATIFACT_SECRET_KEY: ${RATIFACT_SECRET_KEY:?Set it in .env}
    # A proxy on the host arrives from the network's gateway.
    RATIFACT_TRUSTED_PROXIES: ${RATIFACT_TRUSTED_PROXIES:-}
    RATIFACT_MONITOR_TOKEN: ${RATIFACT_MONITOR_TOKEN:-}
    RATIFACT_LOG_INFO: ${RATIFACT_LOG_INFO:-}
    EMAIL_URL: ${EMAIL_URL:?Set it in .env}
    RATIFACT_FROM_EMAIL: ${RATIFACT_FROM_EMAIL:-}
    RATIFACT_MODEL: ${RATIFACT_MODEL:-}
    RATIFACT_MODEL_TIMEOUT: ${RATIFACT_MODEL_TIMEOUT:-}
    OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}

services:
  web:
    <<: *ratifact
    command: [web, --host, 0.0.0.0]
    # Plain HTTP, for a proxy on this host.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      interval: 10s
      start_period: 60s
  worker:
    <<: *ratifact
    command: [worker]
    deploy: {replicas: 2}
  model-worker:
    <<: *ratifact
    command: [worker, --model]
    profiles: [model]
  beat:
    <<: *ratifact
    command: [beat]
  postgres:
    image: postgres:15
    restart: unless-stopped
    # A machine that vanishes then gives up its locks within a minute.
    command: [postgres, --tcp_keepalives_idle=30, --tcp_keepalives_interval=10, --tcp_keepalives_count=3]
    shm_size: 256mb
    environment:
      POSTGRES_USER: ratifact
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ratifact]
      interval: 3s
      retries: 20
  redis:
    image: redis:7
    restart: unless-stopped
    # Work to be done is a row in PostgreSQL, so Redis need keep nothing.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s

volumes:
  postgres:
