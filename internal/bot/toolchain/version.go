package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/text/plain"
)

// Version runs the tool's first program, found at path, and returns its version, or "" if it gives none.
func (t Tool) Version(ctx context.Context, path string) (string, error) {
	command := exec.CommandContext(ctx, path, t.VersionArg)
	command.Env, command.WaitDelay = append(os.Environ(), "GOTOOLCHAIN=local", "RUSTUP_AUTO_INSTALL=0"), 5*time.Second
	output, err := command.CombinedOutput()
	said := strings.TrimSpace(string(output))
	if first, _, _ := strings.Cut(said, "\n"); err != nil && first != "" {
		err = fmt.Errorf("%s (%w)", plain.Shorten(first, 200), err)
	}
	return versionIn(said), err
}

// TooOld reports whether a version is known to be older than bout needs.
func (t Tool) TooOld(version string) bool {
	return version != "" && slices.Compare(numbers(version), numbers(t.Oldest)) < 0
}

// versionIn passes over the JVM's notes on its options, and takes a bare number too, as in "javac 21".
func versionIn(text string) string {
	match := regexp.MustCompile(`(?m)(?:^v| |go)(\d+(?:\.\d+)+)|^javac (\d+)(?:$|[^.\d])`).FindStringSubmatch(regexp.MustCompile(`(?m)^Picked up.*`).ReplaceAllString(text, ""))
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
