version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [color, colors, center, defense, favorite, labor, marshaled, marshaling, unmarshaled, unmarshaling, visualizer]
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        the-platform-knows-no-game:
          files: ["**/internal/**", "**/game/**", "**/sdk/**", "!**/games/**", "!$test"]
          deny:
            - pkg: github.com/bout-arena/bout/games
              desc: only cmd/bout imports the shipped games
        games-use-the-public-contract:
          files: ["**/games/**", "!$test"]
          deny:
            - pkg: github.com/bout-arena/bout/internal
              desc: a shipped game gets no more than an organiser's
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/bout-arena/bout]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
