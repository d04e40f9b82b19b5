# HTTPS, two processes, PostgreSQL and Redis. docs/operating/installing.md says how to start it.
name: mus

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      MUS_DOMAIN: ${MUS_DOMAIN:?set MUS_DOMAIN in .env}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [mus]

  mus:
    build: .
    restart: unless-stopped
    stop_grace_period: 20s
    deploy:
      replicas: 2
    env_file: .env
    environment:
      MUS_PUBLIC_URL: https://${MUS_DOMAIN}
      # Docker's own networks. The service publishes no port, so only the containers here can reach it.
      MUS_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
      DATABASE_URL: postgres://mus:${POSTGRES_PASSWORD}@postgres/mus
      REDIS_URL: redis://redis:6379/0
    volumes:
      - data:/data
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

volumes:
  certificates:
  data:
  database:
