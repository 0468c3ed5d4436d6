# A bout server or worker with the toolchains of every starter but C# (see docs/workers.md).
# Build it from the repository's root:
#   docker build -f deploy/Dockerfile -t bout .
FROM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /bout ./cmd/bout

FROM debian:trixie-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
    bubblewrap ca-certificates cargo cmake default-jdk-headless g++ libgoogle-gson-java make nodejs npm python3 \
 && npm install --global typescript@5.9 \
 && rm -rf /var/lib/apt/lists/* /root/.npm
COPY --from=build /usr/local/go /usr/local/go
COPY --from=build /bout /usr/local/bin/bout
ENV PATH=/usr/local/go/bin:$PATH BOUT_CACHE=/var/cache/bout
EXPOSE 8080
ENTRYPOINT ["bout"]
