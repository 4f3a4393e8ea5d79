# A coordinator, workers and Redis. docs/docker.md has the steps.
name: crosscurrent

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # It rotates, which the default does not.

x-crosscurrent: &crosscurrent
  <<: *confined
  build: .
  # The kernel spares process 1 any signal that it has no handler for, as in the program's first second.
  init: true
  # Time to finish the requests and deliveries under way.
  stop_grace_period: 1m
  tmpfs: [/tmp]
  networks: [default, queue]
  environment:
    CROSSCURRENT_REDIS: redis://:${REDIS_PASSWORD:?put it in .env, such as the output of openssl rand -hex 24}@redis:6379
  depends_on:
    redis:
      condition: service_healthy

services:
  # The store's one writer. It cannot be scaled.
  coordinator:
    <<: *crosscurrent
    # The secrets that the config names. Workers get none of them.
    env_file:
      - path: .env
        required: false
    ports: ["127.0.0.1:8720:8720"]
    volumes: ["data:/data"]

  worker:
    <<: *crosscurrent
    command: [worker]
    deploy:
      replicas: 2
    # The image's check asks the dashboard, which a worker does not have.
    healthcheck:
      disable: true

  redis:
    <<: *confined
    image: redis:8-alpine
    user: redis
    # Lost jobs are made again, so nothing is saved.
    command: [redis-server, --save, "", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    networks: [queue]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

networks:
  queue:
    internal: true

volumes:
  data:
