# One node on PostgreSQL and Redis. Set POSTGRES_PASSWORD (letters and digits) in the environment or in .env.
services:
  almanac:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    environment:
      ALMANAC_DATABASE: postgres://almanac:${POSTGRES_PASSWORD:?choose a password for the database}@postgres/almanac?sslmode=disable
      ALMANAC_REDIS: redis://redis:6379
      ALMANAC_PUBLIC_URL: ${ALMANAC_PUBLIC_URL:-http://127.0.0.1:8080}
      ALMANAC_NODE: almanac
    volumes: [almanac:/data]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: almanac
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, almanac]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

volumes:
  almanac:
  postgres:
