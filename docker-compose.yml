# Put the three secrets in .env first; docs/operations.md shows how.
services:
  decklog:
    build: .
    command: ["serve", "--host", "0.0.0.0", "--workers", "${DECKLOG_WORKERS:-2}"]
    environment:
      DECKLOG_DATABASE_URL: postgresql://decklog@postgres/decklog
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
      DECKLOG_REDIS_URL: redis://redis:6379/0
      DECKLOG_SECRET: ${DECKLOG_SECRET:?put DECKLOG_SECRET in .env}
      DECKLOG_ORGANISER_KEY: ${DECKLOG_ORGANISER_KEY:?put DECKLOG_ORGANISER_KEY in .env}
      DECKLOG_PUBLIC_URL: ${DECKLOG_PUBLIC_URL:-}
      DECKLOG_RATE_LIMIT: ${DECKLOG_RATE_LIMIT:-}
      DECKLOG_CACHE_MB: ${DECKLOG_CACHE_MB:-}
      DECKLOG_WEBHOOK_HOSTS: ${DECKLOG_WEBHOOK_HOSTS:-}
      DECKLOG_WITNESS_URL: ${DECKLOG_WITNESS_URL:-}
      DECKLOG_WITNESS_KEY: ${DECKLOG_WITNESS_KEY:-}
      DECKLOG_WITNESS_LOGS: ${DECKLOG_WITNESS_LOGS:-}
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    ports: ["${DECKLOG_LISTEN:-127.0.0.1:8000}:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/ready')"]
      interval: 10s
      timeout: 6s
      start_period: 20s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: decklog
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets the database up listens on its socket alone.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "decklog"]
      interval: 3s
      retries: 20
    restart: unless-stopped

  redis:
    image: redis:7
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 3s
      retries: 20
    restart: unless-stopped

volumes:
  postgres:
  redis:
