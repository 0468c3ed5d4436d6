package bot

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/sandbox"
)

// sessionVariables start the names of variables that differ from one terminal to the next, and mean nothing to a build.
var sessionVariables = []string{
	"PWD=", "OLDPWD=", "SHLVL=", "_=", "COLUMNS=", "LINES=", "TERM", "COLORTERM=", "DISPLAY=", "WINDOW", "STY=", "TMUX", "SSH_", "GPG_TTY=",
	"XDG_SESSION_", "DBUS_", "GNOME_TERMINAL_", "KONSOLE_", "KITTY_", "ITERM_", "VSCODE_", "WT_", "WSL_INTEROP=", "SECURITYSESSIONID=",
	"INVOCATION_ID=", "JOURNAL_STREAM=", "SYSTEMD_EXEC_PID=", "BOUT_CACHE=", "BOUT_CONFIG_DIR=", "BOUT_SERVER=",
}

func hasAnyPrefix(text string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// openEnded reports whether the build runs the bot's own logic, which may start any program and read any variable.
func (s *Source) openEnded() bool {
	return len(s.ownSteps()) > 0 || s.builder() != nil && s.builder().OpenEnded
}

// toolIdentity is what a build depends on in this machine: its sandbox, its compilers and the variables that it reads.
func (s *Source) toolIdentity(ctx context.Context) []any {
	var programs, variables []string
	for _, argv := range s.ownSteps() {
		programs = append(programs, argv[0])
	}
	if len(programs) > 0 {
		// A version manager can change these with no change to any file on PATH.
		programs = append(programs, "cc", "c++", "rustc", "node", "python3")
	}
	if builder := s.builder(); builder != nil && builder.Compiled {
		programs = slices.Concat(programs, builder.Programs, builder.Helpers)
	}
	var stamps []string
	for _, program := range programs {
		if path, err := s.findTool(ctx, program, s.origin); err == nil && isBare(program) {
			stamps = append(stamps, toolchain.ProgramStamp(path))
		}
	}
	for _, variable := range s.buildVariables() {
		variables = append(variables, variable)
		// Such as CC=clang, or RUSTC_WRAPPER=/opt/bin/sccache.
		_, value, _ := strings.Cut(variable, "=")
		if word, _, _ := strings.Cut(value, " "); filepath.IsAbs(word) || hasAnyPrefix(variable, []string{"CC=", "CXX="}) {
			if path, err := exec.LookPath(word); err == nil {
				stamps = append(stamps, toolchain.ProgramStamp(path))
			}
		}
	}
	return []any{stamps, variables, s.untrusted, s.sandboxIdentity(), runtime.GOOS, runtime.GOARCH}
}

// buildVariables lists those of this process that the build may read. A confined build inherits none.
func (s *Source) buildVariables() []string {
	variables := slices.DeleteFunc(sandbox.Environ(), func(variable string) bool {
		if s.openEnded() {
			return s.policy != nil || hasAnyPrefix(variable, sessionVariables)
		}
		return s.policy != nil || s.builder() == nil || !hasAnyPrefix(variable, s.builder().Variables)
	})
	slices.Sort(variables)
	return variables
}

// recipeIdentity is how the bot is built, and for an open-ended build every program that it could start.
func (s *Source) recipeIdentity() []any {
	identity := []any{s.Launch.Build, s.Launch.Run, s.main, s.candidates, s.namedByFile(), s.unpacked, s.nodeModules()}
	if builder := s.builder(); builder != nil {
		identity = append(identity, builder.Name, builder.OpenEnded)
	}
	if filepath.Base(s.main) == "__main__.py" {
		identity = append(identity, s.folderName())
	}
	switch {
	case !s.openEnded():
	case s.policy != nil:
		identity = append(identity, toolchain.PathStamp(s.policy.Path()))
	default:
		identity = append(identity, toolchain.PathStamp(filepath.SplitList(os.Getenv("PATH"))))
	}
	return identity
}

// sandboxIdentity is what a build's output depends on in its sandbox. Limits decide only whether it succeeds.
func (s *Source) sandboxIdentity() any {
	if s.policy == nil {
		return nil
	}
	return []any{"confined", s.policy.ReadOnly, s.policy.Env}
}

// namedInputs picks the files, and the folders of headers and libraries, that commands name by absolute paths.
func namedInputs(commands string) (paths []string) {
	for word := range strings.FieldsSeq(commands) {
		word = strings.Trim(word, `"'`)
		if len(word) > 2 && hasAnyPrefix(word, []string{"-I", "-L"}) && filepath.IsAbs(word[2:]) && !strings.HasPrefix(word[2:], "/usr/") {
			paths = append(paths, word[2:])
		} else if filepath.IsAbs(word) && fileio.IsFile(word) && !strings.HasPrefix(word, "/proc/") {
			paths = append(paths, word)
		}
	}
	return paths
}

// maxInputs bounds the outside files that are checked before a build is reused.
const maxInputs = 10_000

// stampInputs records the state of what a build has read outside the cache.
func (s *Source) stampInputs(paths []string, cacheRoot string) map[string]string {
	stamps := map[string]string{}
	for _, path := range paths {
		if len(stamps) < maxInputs && !strings.HasPrefix(path, cacheRoot) && (s.policy == nil || s.policy.Shows(path)) {
			if _, done := stamps[path]; !done {
				stamps[path] = s.stampInput(path)
			}
		}
	}
	return stamps
}

func (s *Source) stampInput(path string) string {
	// An untrusted bot must not make us walk the whole disk.
	if s.usesEnvironments() {
		return toolchain.TreeStamp(path)
	}
	return strings.TrimSpace(toolchain.Stamp(path))
}

// changedInputs returns the present stamps of the inputs that have changed.
func (s *Source) changedInputs(stamps map[string]string) (changed []string) {
	for path, then := range stamps {
		if now := s.stampInput(path); now != then {
			changed = append(changed, path+now)
		}
	}
	slices.Sort(changed)
	return changed
}
