# Two processes, PostgreSQL and Redis, on top of compose.yaml. Add these two lines to .env:
#   COMPOSE_FILE=compose.yaml:deploy/compose.several.yaml
#   POSTGRES_PASSWORD=letters and digits of your own
services:
  mus:
    deploy:
      replicas: 2
    environment:
      REDIS_URL: redis://redis:6379/0
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: mus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mus]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

  proxy:
    environment:
      # Caddy looks up every process's address, and shares the visitors among them.
      MUS_UPSTREAM: dynamic a mus 8000

volumes:
  database:
