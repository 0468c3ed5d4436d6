package toolchain

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/plain"
)

// NoDownloads holds the variables that keep toolchains from fetching other versions of themselves, or calling home.
var NoDownloads = []string{
	"GOTOOLCHAIN=local", "RUSTUP_AUTO_INSTALL=0",
	"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1", "DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1",
	"DOTNET_NOLOGO=1", "DOTNET_GENERATE_ASPNET_CERTIFICATE=false",
}

// DotnetEnv lets .NET run without ICU and debugger sockets, and read numbers alike in every locale.
var DotnetEnv = []string{"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_EnableDiagnostics=0"}

// Version runs the tool's first program, found at path, and returns its version, or "" if it gives none.
func (t Tool) Version(ctx context.Context, path string) (string, error) {
	command := exec.CommandContext(ctx, path, t.VersionArg)
	command.Env, command.WaitDelay = append(sandbox.Environ(), NoDownloads...), 5*time.Second
	command.Env = append(command.Env, DotnetEnv...)
	output, err := command.CombinedOutput()
	said := strings.TrimSpace(string(output))
	if first, _, _ := strings.Cut(said, "\n"); err != nil && first != "" {
		err = fmt.Errorf("%s (%w)", plain.Shorten(first, 200), err)
	}
	return VersionIn(said), err
}

// TooOld reports whether a version is known to be older than bout needs.
func (t Tool) TooOld(version string) bool {
	return version != "" && Older(version, t.Oldest)
}

// RunsTypeScript reports whether this version of Node runs a .ts file with no option.
func RunsTypeScript(node string) bool {
	return !Older(node, "23.6") || Older(node, "23") && !Older(node, "22.18")
}

// Older reports whether one dotted version comes before another.
func Older(version, than string) bool { return slices.Compare(numbers(version), numbers(than)) < 0 }

// VersionIn finds the version in what a tool prints. It passes over the JVM's notes on its options, and takes a bare number too, as in "javac 21".
func VersionIn(text string) string {
	match := regexp.MustCompile(`(?m)(?:^v?| |go)(\d+(?:\.\d+)+)|^javac (\d+)(?:$|[^.\d])`).FindStringSubmatch(regexp.MustCompile(`(?m)^Picked up.*`).ReplaceAllString(text, ""))
	if match == nil {
		return ""
	}
	return match[1] + match[2]
}

func numbers(version string) (parts []int) {
	for part := range strings.SplitSeq(version, ".") {
		n, _ := strconv.Atoi(part)
		parts = append(parts, n)
	}
	return parts
}
