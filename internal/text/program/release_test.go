package program

import (
	"runtime/debug"
	"testing"
)

func TestOnlyAReleaseLinksToOne(t *testing.T) {
	const base = "https://github.com/bout-arena/bout/releases/download/"
	for _, tc := range []struct{ module, version, goos, want string }{
		{Module, "v1.2.3", "darwin", base + "v1.2.3/bout_1.2.3_darwin_arm64.tar.gz"},
		{Module, "v1.2.3-rc.1", "windows", base + "v1.2.3-rc.1/bout_1.2.3-rc.1_windows_arm64.zip"},
		{Module, "v1.2.3+dirty", "linux", ""},
		{Module, "v0.0.0-20260101000000-abcdefabcdef", "linux", ""},
		{Module, "(devel)", "linux", ""},
		{"example.org/own", "v1.2.3", "linux", ""},
	} {
		if got := releaseURL(debug.Module{Path: tc.module, Version: tc.version}, tc.goos, "arm64"); got != tc.want {
			t.Errorf("%+v gave %q", tc, got)
		}
	}
}
