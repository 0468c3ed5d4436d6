package newgame

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/bout-arena/bout/internal/text/program"
)

// Origin is where a written module gets bout from. With neither a version nor a clone, its author has to say.
type Origin struct {
	// Version is a release, or the pseudo-version of a commit.
	Version string
	// Clone is the absolute path of bout's source.
	Clone string

	// fork, if it has a path, is the module that this binary has in bout's place.
	fork module.Version
	// sum is the checksum of the module that this binary was built from, if that was downloaded.
	sum string
	// goMod and goSum are bout's own files.
	goMod, goSum []byte
}

// Verified reports whether go.sum will cover bout itself, which spares the author a go mod tidy.
func (o *Origin) Verified() bool { return o.Clone != "" || o.sum != "" }

// CloneAt returns the clone of bout in dir.
func CloneAt(dir string) (*Origin, error) {
	clone, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	o := &Origin{Clone: clone}
	o.goMod, _ = os.ReadFile(filepath.Join(clone, "go.mod")) // One that cannot be read names no module.
	// A vendored copy has no cmd folder, and only some of the packages.
	if _, err := os.Stat(filepath.Join(clone, "cmd", "bout")); err != nil || modfile.ModulePath(o.goMod) != program.Module {
		return nil, fmt.Errorf("%s is not a clone of bout; name the folder that holds its go.mod and cmd/bout", dir)
	}
	if o.goSum, err = os.ReadFile(filepath.Join(clone, "go.sum")); err != nil {
		return nil, fmt.Errorf("%w; restore it, or run go mod tidy in the clone", err)
	}
	return o, nil
}

// FindOrigin returns the source that this binary was built from, as nearly as it can be found.
func FindOrigin() *Origin {
	// Each of these is a guess, which CloneAt tests.
	_, thisFile, _, _ := runtime.Caller(0)
	here, _ := os.Getwd()
	binary, _ := os.Executable()
	return findOrigin(program.Built(), filepath.Join(thisFile, "..", "..", "..", ".."), here, binary)
}

// findOrigin takes the folder in which the module was compiled, which is not absolute under -trimpath,
// and places that may lie within a clone.
func findOrigin(built debug.Module, compiledIn string, places ...string) *Origin {
	o := &Origin{sum: built.Sum, goMod: program.GoMod, goSum: program.GoSum}
	// A build with changes that are not committed has a suffix, and no proxy has its source.
	if semver.IsValid(built.Version) && semver.Build(built.Version) == "" && built.Version != noVersion {
		o.Version = built.Version
	}
	folders := []string{compiledIn}
	if r := built.Replace; r != nil && r.Sum != "" {
		o.fork, o.sum = module.Version{Path: r.Path, Version: r.Version}, r.Sum
	} else if r != nil {
		o.Version, folders = "", append(folders, r.Path)
	}
	if o.sum != "" {
		return o
	}
	// A release is better than a clone that merely lies nearby, which may hold any version.
	if o.Version == "" || module.IsPseudoVersion(o.Version) {
		for _, place := range places {
			for ; place != filepath.Dir(place); place = filepath.Dir(place) {
				folders = append(folders, place)
			}
		}
	}
	for _, folder := range folders {
		if clone, err := CloneAt(folder); filepath.IsAbs(folder) && err == nil {
			clone.Version = o.Version
			return clone
		}
	}
	return o
}
