# SFC Web with a Celery worker, PostgreSQL and Redis. See docs/hosting.md.

x-sfcweb: &sfcweb
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - data:/data
  environment:
    SFC_URL: ${SFC_URL:-http://localhost:8000}
    # Left empty, a key is generated and kept in the data volume.
    SECRET_KEY: ${SECRET_KEY:-}
    DATABASE_URL: postgres://sfcweb@postgres:5432/sfcweb
    PGPASSWORD: ${POSTGRES_PASSWORD:?put a POSTGRES_PASSWORD of your own in .env}
    REDIS_URL: redis://redis:6379/0

x-checks: &checks
  interval: 10s
  timeout: 10s
  retries: 6

services:
  web:
    <<: *sfcweb
    # Applies any migrations before it serves.
    command: [sfcweb, start, --lan, --port, "8000", --processes, "${SFC_PROCESSES:-2}"]
    ports:
      - ${SFC_LISTEN:-127.0.0.1:8000}:8000
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 2m

  worker:
    <<: *sfcweb
    command: [sfcweb, worker]
    stop_grace_period: 1m
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, "celery --app sfcweb inspect ping --timeout 5 --destination celery@$$(hostname)"]
      interval: 30s
      timeout: 20s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sfcweb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a POSTGRES_PASSWORD of your own in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *checks
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sfcweb]

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes"]
    volumes:
      - redis:/data
    healthcheck:
      <<: *checks
      test: [CMD, redis-cli, ping]

volumes:
  data:
  postgres:
  redis:
