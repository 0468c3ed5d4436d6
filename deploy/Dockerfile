# A bout server or worker with the toolchains of every starter (see docs/workers.md).
# Build it from the repository's root:
#   docker build -f deploy/Dockerfile -t bout .
FROM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /bout ./cmd/bout

# Debian has no .NET.
FROM mambaorg/micromamba:2 AS dotnet
USER root
RUN micromamba create --quiet --yes --prefix /usr/local/dotnet --channel conda-forge dotnet-sdk=10

FROM debian:trixie-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
    bubblewrap ca-certificates cargo cmake default-jdk-headless g++ libgoogle-gson-java make nodejs npm python3 \
 && npm install --global typescript@5.9 \
 && rm -rf /var/lib/apt/lists/* /root/.npm
COPY --from=build /usr/local/go /usr/local/go
COPY --from=dotnet /usr/local/dotnet /usr/local/dotnet
COPY --from=build /bout /usr/local/bin/bout
ENV PATH=/usr/local/go/bin:/usr/local/dotnet/lib/dotnet:$PATH BOUT_CACHE=/var/cache/bout
EXPOSE 8080
ENTRYPOINT ["bout"]
