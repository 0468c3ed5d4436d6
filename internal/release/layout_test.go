package release_test

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers orders the folders of internal, from the top. Each may import only those in the rows below its own.
var layers = []string{
	"release testutil",
	"cli",
	"server",
	"batch contest",
	"api scaffold",
	"env runner viewer",
	"bot",
	"config match",
	"engine tournament",
	"fileio sandbox rating",
	"text",
}

const maxInternalFolders = 20

// layerOf returns the folder of internal that holds a path, and its row in layers, or -1.
func layerOf(name string) (folder string, row int) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(name, "./"), "internal/")
	if !ok {
		return "", -1
	}
	folder, _, _ = strings.Cut(rest, "/")
	return folder, slices.IndexFunc(layers, func(layer string) bool { return slices.Contains(words(layer), folder) })
}

func importsUpwards(file, imported string) bool {
	from, fromRow := layerOf(file)
	to, toRow := layerOf(imported)
	return fromRow >= 0 && toRow >= 0 && from != to && toRow <= fromRow
}

func TestNothingImportsUpwards(t *testing.T) {
	for name, file := range sourceFiles(t) {
		for _, use := range uses(file) {
			if importsUpwards(name, use) {
				t.Errorf("%s imports %s, which is not in a lower layer", name, use)
			}
		}
	}
	for imported, want := range map[string]bool{"./internal/server/rest": true, "./internal/contest": true, "./internal/batch/report": false, "./internal/runner": false} {
		if got := importsUpwards("internal/batch/play.go", imported); got != want {
			t.Errorf("importsUpwards(batch, %s) = %v", imported, got)
		}
	}
}

func TestEachFolderOfInternalHasALayer(t *testing.T) {
	var folders []string
	for _, entry := range must(os.ReadDir(filepath.Join(repository, "internal"))) {
		if entry.IsDir() {
			folders = append(folders, entry.Name())
		}
	}
	if len(folders) > maxInternalFolders {
		t.Errorf("internal has %d folders, and the limit is %d: nest the new one under the job that it serves", len(folders), maxInternalFolders)
	}
	if layered := slices.Sorted(slices.Values(words(strings.Join(layers, " ")))); !slices.Equal(layered, folders) {
		t.Errorf("the layers have %q, and internal has %q", layered, folders)
	}
}

func TestArchitectureListsEachPackageInItsLayer(t *testing.T) {
	parts := map[string]map[string]bool{}
	for name := range sourceFiles(t) {
		if folder, row := layerOf(name); row >= 0 {
			if parts[folder] == nil {
				parts[folder] = map[string]bool{}
			}
			if steps := strings.Split(path.Dir(name), "/"); len(steps) > 2 {
				parts[folder][steps[2]] = true
			}
		}
	}
	var want, got []string
	for row, layer := range layers {
		for _, folder := range words(layer) {
			want = append(want, fmt.Sprintln(len(layers)-row, folder, slices.Sorted(maps.Keys(parts[folder]))))
		}
	}
	tableRow := regexp.MustCompile("(?m)^\\| (\\d+) \\| `(\\w+)` \\|.*\\|(.*)\\|$")
	for _, cells := range tableRow.FindAllStringSubmatch(read(t, repository, "ARCHITECTURE.md"), -1) {
		var listed []string
		for _, part := range regexp.MustCompile("`(\\w+)`").FindAllStringSubmatch(cells[3], -1) {
			listed = append(listed, part[1])
		}
		got = append(got, fmt.Sprintln(cells[1], cells[2], slices.Sorted(slices.Values(listed))))
	}
	if !slices.Equal(got, want) {
		t.Errorf("ARCHITECTURE.md has the layers, folders and parts\n%s\nand the source has\n%s", got, want)
	}
}
