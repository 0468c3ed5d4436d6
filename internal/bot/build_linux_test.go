package bot_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// The toolchains may lie outside /usr, as rustup's, conda's and npm's do.
func TestRealProjectsBuildAsUploads(t *testing.T) {
	var tried []string
	for _, tc := range realProjects {
		if tc.arg != "." || slices.Contains(tried, tc.needs) {
			continue
		}
		tried = append(tried, tc.needs)
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			testbot.Need(t, strings.Fields(tc.needs)...)
			wantOutput(t, confined(t, untrusted(t, pack(t, resolve(t, tc.files.write(t))))), "ok")
		})
	}
}
