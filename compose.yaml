# What `mus deploy` sets up: one process on SQLite, HTTPS, a relay for voice and a daily back-up.
# docs/operating/installing.md says how to start it.
name: mus

x-mus: &mus
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    MUS_PUBLIC_URL: https://${MUS_DOMAIN:?set MUS_DOMAIN in .env}
    # Docker's own networks. The service publishes no port, so only the containers here can reach it.
    MUS_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
    MUS_TURN_URLS: turn:${MUS_DOMAIN}:3478?transport=udp,turn:${MUS_DOMAIN}:3478?transport=tcp
    # A site that has a PostgreSQL database must never start afresh on SQLite.
    DATABASE_URL: ${POSTGRES_PASSWORD:+postgres://mus:${POSTGRES_PASSWORD}@postgres/mus}
  volumes:
    - data:/data
    - backups:/backups

services:
  mus:
    <<: *mus
    stop_grace_period: 20s

  backup:
    <<: *mus
    init: true
    command: [sh, -c, "while true; do mus backup --keep 30; sleep 1d; done"]
    healthcheck: {disable: true}
    depends_on:
      mus: {condition: service_healthy}

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      MUS_DOMAIN: ${MUS_DOMAIN}
      MUS_UPSTREAM: to mus:8000
    volumes:
      - ./mus_site/operating/deploying/files/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [mus]

  relay:
    image: coturn/coturn:4.6
    restart: unless-stopped
    # Docker cannot publish thousands of ports.
    network_mode: host
    entrypoint: turnserver
    command: >-
      -c /etc/mus/turnserver.conf --pidfile= --realm=${MUS_DOMAIN}
      --static-auth-secret=${MUS_TURN_SECRET:?set MUS_TURN_SECRET in .env}
      ${MUS_NAT:+--external-ip=${MUS_NAT}}
    volumes:
      - ./mus_site/operating/deploying/files/turnserver.conf:/etc/mus/turnserver.conf:ro

volumes:
  backups:
  certificates:
  data:
