# `docker compose up` prints the address and the link that makes the first administrator.
# Further settings (docs/settings.md) can go in a file named .env beside this one.

x-arena: &arena
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL] # the sandbox needs no privilege
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://arena:arena@postgres:5432/arena
    REDIS_URL: redis://redis:6379/0
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *arena
    command: [arena, serve, --only, web, --host, 0.0.0.0, --port, "8000"]
    ports: ["${ARENA_LISTEN:-127.0.0.1:8000}:8000"]
    volumes: ["data:/data"] # holds the generated SECRET_KEY

  worker:
    <<: *arena
    command: [arena, serve, --only, worker]

  scheduler:
    <<: *arena
    command: [arena, serve, --only, scheduler]

  # Neither of these is published, so only the services above can reach them.
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: arena
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, arena]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it only wakes workers, so it has nothing to keep

volumes:
  data:
  postgres:
