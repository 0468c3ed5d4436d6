package doctor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/bot/toolchain"
)

func TestToolchainsAreJudgedByWhatTheStartersNeed(t *testing.T) {
	for _, tc := range []struct {
		tool string
		// says has what each program on PATH prints.
		says   map[string]string
		status Status
		want   string
	}{
		{"go", map[string]string{"go": "go version go1.19.8 linux/amd64"}, Unusable, "go.dev"},
		{"go", map[string]string{"go": "go version go1.21.0 linux/amd64"}, OK, "1.21.0"},
		{"g++", map[string]string{"g++": "g++ 7.5.0"}, Unusable, "g++ 8"},
		{"cargo", map[string]string{"cargo": "cargo 1.58.0"}, Unusable, "rustup"},
		{"dotnet", map[string]string{"dotnet": "6.0.428"}, Unusable, "8 or later"},
		{"dotnet", map[string]string{"dotnet": "10.0.401"}, OK, "10.0.401"},
		{"tsc", map[string]string{"node": "v22.18.0"}, OK, "run by Node"},
		{"tsc", map[string]string{"node": "v23.5.0"}, Missing, "npm install"},
		{"tsc", map[string]string{"node": "v20.1.0", "tsc": "Version 5.9.2"}, OK, "tsc from PATH"},
		{"tsc", map[string]string{"node": "v20.1.0", "tsc": "Version 4.8.4"}, Unusable, "5.7"},
		{"tsc", map[string]string{"node": "v20.1.0", "tsc": "Version 4.8.4", "node_modules/.bin/tsc": "Version 7.0.0"}, OK, "tsc from this project"},
	} {
		t.Run(tc.tool+" "+tc.want, func(t *testing.T) {
			dir := t.TempDir()
			for name, said := range tc.says {
				file := filepath.Join(dir, name)
				if os.MkdirAll(filepath.Dir(file), 0o755) != nil || os.WriteFile(file, []byte("#!/bin/sh\necho "+said), 0o755) != nil {
					t.Fatal("cannot write", file)
				}
			}
			t.Chdir(dir)
			t.Setenv("PATH", dir)
			tool, _ := toolchain.Of(tc.tool)
			if f := checkTool(t.Context(), tool); f.Status != tc.status || !strings.Contains(f.Version+f.Detail+f.Remedy, tc.want) {
				t.Errorf("found %+v, want %s", f, tc.status)
			}
		})
	}
}
