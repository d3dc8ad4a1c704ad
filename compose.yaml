# A district. It reads its settings from .env, which docs/running.md describes.
x-mathgames: &mathgames
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://mathgames:${POSTGRES_PASSWORD:?set it in .env}@postgresql/mathgames
    REDIS_URL: redis://valkey:6379/0
    MATHGAMES_TRUSTED_PROXIES: 172.29.71.0/24
  depends_on:
    postgresql: { condition: service_healthy }
    valkey: { condition: service_started }

services:
  web:
    <<: *mathgames
    command: [web, --host, 0.0.0.0]
    deploy: { replicas: 2 }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 1m

  worker:
    <<: *mathgames
    command: [worker]
    deploy: { replicas: 2 }

  scheduler:
    <<: *mathgames
    command: [scheduler]

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      MATHGAMES_BASE_URL: ${MATHGAMES_BASE_URL:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgresql:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=200, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: mathgames
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mathgames]
      interval: 5s

  valkey: # only carries jobs, so it keeps nothing on disk
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, ""]

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.71.0/24 }]

volumes:
  certificates:
  database:
