package newgame

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/text/program"
)

const (
	release = "v0.3.1"
	commit  = "v0.3.2-0.20300101000000-0123456789ab"
	ownMod  = "module " + program.Module + "\n\ngo 1.26.0\n"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// smallClone makes the least that passes for bout's source.
func smallClone(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "my clone")
	check(t, os.CopyFS(dir, fstest.MapFS{
		"go.mod": {Data: []byte(ownMod)}, "go.sum": {}, "bout.go": {Data: []byte("package bout\n")}, "cmd/bout/main.go": {Data: []byte("package main\n")},
	}))
	return dir
}

func embedAsBoutDoes(t *testing.T, goMod, goSum []byte) {
	program.GoMod, program.GoSum = goMod, goSum
	t.Cleanup(func() { program.GoMod, program.GoSum = nil, nil })
}

func TestEachWayOfGettingBout(t *testing.T) {
	embedAsBoutDoes(t, []byte(ownMod), nil)
	clone, gone := smallClone(t), filepath.Join(t.TempDir(), "gone")
	inClone, toClone := filepath.Join(clone, "bin", "bout"), `"`+strings.ReplaceAll(clone, `\`, `\\`)+`"`
	const trimmed = program.Module
	for _, tc := range []struct {
		name              string
		built             debug.Module
		compiledIn, place string
		version, replace  string
		verified          bool
	}{
		{"go run in a clone", debug.Module{Version: "(devel)"}, clone, gone, "v0.0.0", toClone, true},
		{"built in a clone at a tag", debug.Module{Version: release}, clone, gone, release, toClone, true},
		{"built in a clone with changes", debug.Module{Version: commit + "+dirty"}, clone, gone, "v0.0.0", toClone, true},
		{"built with -trimpath, and run in a clone", debug.Module{Version: commit}, trimmed, inClone, commit, toClone, true},
		{"the clone has gone", debug.Module{Version: "(devel)"}, gone, gone, "v0.0.0", "", false},
		{"the clone has gone, but the commit is known", debug.Module{Version: commit}, gone, gone, commit, "", false},
		{"go install at a version, whose source is in the module cache", debug.Module{Version: release, Sum: "h1:x"}, clone, gone, release, "", true},
		{"a release's archive, run in some clone", debug.Module{Version: release}, trimmed, inClone, release, "", false},
		{"an organiser's, on a clone", debug.Module{Version: "v0.0.0", Replace: &debug.Module{Path: clone}}, trimmed, gone, "v0.0.0", toClone, true},
		{"an organiser's, on a fork", debug.Module{Version: release, Replace: &debug.Module{Path: "example.com/fork", Version: "v1.0.0", Sum: "h1:x"}},
			trimmed, gone, release, "example.com/fork v1.0.0", true},
	} {
		origin := findOrigin(tc.built, tc.compiledIn, tc.place)
		data, err := origin.modFileFor("example.com/paint")
		check(t, err)
		text := string(data)
		_, replace, _ := strings.Cut(text, "=> ")
		replace, _, _ = strings.Cut(replace, "\n")
		if !strings.Contains(text, "require "+program.Module+" "+tc.version+"\n") || replace != tc.replace || origin.Verified() != tc.verified {
			t.Errorf("%s: verified is %v, and go.mod:\n%s", tc.name, origin.Verified(), text)
		}
	}
}

func goCommand(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %q: %v\n%s%s", args, err, output, &stderr)
	}
	return output
}

func writeModule(t *testing.T, origin *Origin) string {
	t.Helper()
	dir := t.TempDir()
	m, err := New("paint", "", origin)
	check(t, err)
	check(t, m.Write(dir))
	return dir
}

func TestGoAcceptsTheChecksumsOfARelease(t *testing.T) {
	testbot.Need(t, "go")
	var packed bytes.Buffer
	check(t, zip.CreateFromDir(&packed, module.Version{Path: program.Module, Version: release}, smallClone(t)))
	published := program.Module + "/@v/" + release
	proxy := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		published + ".info": {Data: []byte(`{"Version":"` + release + `"}`)},
		published + ".mod":  {Data: []byte(ownMod)},
		published + ".zip":  {Data: packed.Bytes()},
	}))
	defer proxy.Close()
	for key, value := range map[string]string{
		"GOPROXY": proxy.URL, "GONOPROXY": "none", "GOSUMDB": "off", "GOWORK": "off", "GOFLAGS": "-modcacherw", "GOMODCACHE": t.TempDir(),
	} {
		t.Setenv(key, value)
	}
	var installed struct{ Sum string }
	check(t, json.Unmarshal(goCommand(t, t.TempDir(), "mod", "download", "-json", program.Module+"@"+release), &installed))
	embedAsBoutDoes(t, []byte(ownMod), nil)
	// go list fails on a checksum that is wrong or missing.
	goCommand(t, writeModule(t, findOrigin(debug.Module{Version: release, Sum: installed.Sum}, "")), "list", program.Module)
}

func TestAnAuthorsOwnReplaceIsEnough(t *testing.T) {
	testbot.Need(t, "go")
	for key, value := range map[string]string{"GOPROXY": "off", "GOWORK": "off", "GOFLAGS": ""} {
		t.Setenv(key, value)
	}
	clone, err := CloneAt(filepath.Join("..", "..", ".."))
	check(t, err)
	embedAsBoutDoes(t, clone.goMod, clone.goSum)
	for _, version := range []string{"(devel)", release} {
		dir := writeModule(t, findOrigin(debug.Module{Version: version}, ""))
		goCommand(t, dir, "mod", "edit", "-replace", program.Module+"="+clone.Clone)
		// This finds every package that a build would, and links nothing.
		goCommand(t, dir, "list", "-deps", "-test", "./...")
	}
}
