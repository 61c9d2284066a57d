# `docker compose up` prints the address and the link that makes the first administrator.
# Further settings (docs/settings.md) can go in a file named .env beside this one.

x-logging: &logging # by default, Docker keeps a container's log for ever
  driver: local
  options: { max-size: 20m, max-file: "5" }

x-arena: &arena
  build: .
  logging: *logging
  init: true
  restart: unless-stopped
  cap_drop: [ALL] # the sandbox needs no privilege
  security_opt: ["no-new-privileges:true"]
  env_file: # the later one wins, and `environment` here would override both
    - compose.env
    - path: .env
      required: false
      format: raw # or a `$` in a password would be read as a variable
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *arena
    command:
      - arena
      - serve
      - --only=web
      - --host=0.0.0.0
      - --port=8000
      - --published=${ARENA_LISTEN:-127.0.0.1:8000}
    # On loopback, since Docker lets a published port through ahead of ufw's rules.
    ports: ["${ARENA_LISTEN:-127.0.0.1:8000}:8000"]
    volumes: ["data:/data"] # holds the generated SECRET_KEY, and backups from before upgrades

  worker:
    <<: *arena
    command: [arena, serve, --only, worker]

  scheduler:
    <<: *arena
    command: [arena, serve, --only, scheduler]

  # Neither of these is published, so only the services above can reach them.
  postgres:
    image: postgres:17
    logging: *logging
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
    logging: *logging
    restart: unless-stopped
    command: [redis-server, --save, ""] # it only wakes workers, so it has nothing to keep

volumes:
  data:
  postgres:
