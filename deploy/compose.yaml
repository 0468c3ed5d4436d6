# Start the server, read its token, then start workers, here or on any machine:
#   docker compose up -d server
#   export BOUT_TOKEN=$(docker compose exec -T server cat /data/worker.token)
#   docker compose up -d worker
name: bout

x-image: &image
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped

services:
  server:
    <<: *image
    command: [serve, --game, "${BOUT_GAME:-farm}", --data, /data, --listen, "0.0.0.0:8080", --workers, "0"]
    ports: ["8080:8080"]
    volumes: ["data:/data"]

  worker:
    <<: *image
    command: [worker]
    environment:
      BOUT_SERVER: ${BOUT_SERVER:-http://server:8080}
      BOUT_TOKEN: ${BOUT_TOKEN:-}
    # The sandbox makes namespaces and cgroups, which Docker otherwise forbids. Bots run inside the
    # sandbox, without these rights.
    privileged: true
    # The container's own cgroup is then the root of all that bout sees, and bout may divide it.
    cgroup: private
    stop_grace_period: 5m
    volumes: ["cache:/var/cache/bout"]

volumes:
  data:
  cache:
