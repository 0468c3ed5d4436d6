# A release: `goreleaser release --clean` on a tag such as v0.1.0. With --snapshot it needs no tag, and publishes nothing.
version: 2
project_name: bout

before:
  hooks:
    - bash deploy/write-extras

builds:
  - main: ./cmd/bout
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # Go takes the version from the tag. A snapshot keeps its paths, so that it can use the build cache of other work.
    flags: [-buildvcs=auto, "-trimpath={{ not .IsSnapshot }}"]
    ldflags: [-s]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - ARCHITECTURE.md
      - docs/*.md
      - docs/images/*
      - games/*/*.md
      - games/*/legacy/README.md
      - { src: .extras/completions/*, dst: completions, strip_parent: true }
      - { src: .extras/bout.1.gz, dst: man, strip_parent: true }
      - { src: .extras/THIRD_PARTY_LICENSES, strip_parent: true }

nfpms:
  - formats: [deb]
    maintainer: The bout authors
    homepage: https://github.com/bout-arena/bout
    description: |-
      runner and server of bot-programming contests
      It has four games from real contests, starter bots in eight languages, a
      replay viewer, A/B testing, tournaments, a sandboxed server and workers.
    license: MIT
    section: devel
    priority: optional
    recommends: [bubblewrap]
    suggests: [python3, nodejs, golang-go, default-jdk-headless, g++, make]
    contents:
      - { src: .extras/completions/bout.bash, dst: /usr/share/bash-completion/completions/bout }
      - { src: .extras/completions/bout.zsh, dst: /usr/share/zsh/vendor-completions/_bout }
      - { src: .extras/completions/bout.fish, dst: /usr/share/fish/vendor_completions.d/bout.fish }
      - { src: .extras/bout.1.gz, dst: /usr/share/man/man1/bout.1.gz }
      - { src: .extras/THIRD_PARTY_LICENSES, dst: /usr/share/doc/bout/THIRD_PARTY_LICENSES }
      - { src: LICENSE, dst: /usr/share/doc/bout/copyright }
      - { src: README.md, dst: /usr/share/doc/bout/README.md }
      - { src: ARCHITECTURE.md, dst: /usr/share/doc/bout/ARCHITECTURE.md }
      - { src: docs/*.md, dst: /usr/share/doc/bout/docs/ }
      - { src: games/*/*.md, dst: /usr/share/doc/bout/games }
      - { src: games/*/legacy/README.md, dst: /usr/share/doc/bout/games }
      - { src: docs/images/*, dst: /usr/share/doc/bout/docs/images/ }
      - { src: deploy/bout-worker.service, dst: /usr/share/doc/bout/examples/bout-worker.service }

changelog:
  use: git

release:
  github: { owner: bout-arena, name: bout }
