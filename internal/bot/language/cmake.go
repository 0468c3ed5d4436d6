package language

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	json "github.com/go-json-experiment/json/v1"
)

// CMake builds the executable of a C or C++ project that has a CMakeLists.txt.
var CMake = &Language{
	Name: "cpp", Extensions: cppSources, Compiled: true, Incremental: true, OpenEnded: true,
	Programs: []string{"g++"}, Helpers: []string{"cmake", "make", "cc", "c++", "as", "ld"}, Build: buildCMake, outside: cppOutside,
}

const (
	cmakeDir = StateDir + "/cmake"
	// cmakeJobs is the number of cores that a sandboxed build has.
	cmakeJobs = 2
)

func buildCMake(w *Workspace) (Program, error) {
	program, err := runCMake(w)
	if err == nil || len(w.Candidates) == 0 || w.Has("cmake") && !w.Uploaded {
		return program, err
	}
	// Many a CMakeLists.txt is only an editor's, and asks for that editor's version of CMake.
	plain, plainErr := buildCpp(w)
	if plainErr != nil {
		return Program{}, fmt.Errorf("CMakeLists.txt: %w", err)
	}
	reason, _, _ := strings.Cut(err.Error(), "\n")
	w.note("built by g++ alone, without CMakeLists.txt: %s", reason)
	return plain, nil
}

// cmakeTarget is what matters here of a target in CMake's file API.
type cmakeTarget struct {
	Name, Type string
	Paths      struct{ Source string }
	Artifacts  []struct{ Path string }
	Sources    []struct{ Path string }
}

func runCMake(w *Workspace) (Program, error) {
	if err := w.write(cmakeDir+"/.cmake/api/v1/query/codemodel-v2", ""); err != nil {
		return Program{}, err
	}
	// Options keep their first value in the cache, though the project's default for them has changed.
	if err := w.removeAll(cmakeDir + "/CMakeCache.txt"); err != nil {
		return Program{}, err
	}
	if err := w.run("cmake", "-S", ".", "-B", cmakeDir, "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CONFIGURATION_TYPES=Release", "-DBUILD_TESTING=OFF", "--no-warn-unused-cli"); err != nil {
		return Program{}, err
	}
	target, err := w.cmakeExecutable()
	if err != nil {
		return Program{}, err
	}
	if err := w.run("cmake", "--build", cmakeDir, "--config", "Release", "--target", target.Name, "--parallel", strconv.Itoa(cmakeJobs)); err != nil {
		return Program{}, err
	}
	w.ReadDepFiles(cmakeDir)
	source := w.cmakeVariable("CMAKE_HOME_DIRECTORY:INTERNAL")
	product := path.Join(cmakeDir, target.Artifacts[0].Path)
	if inSource, found := strings.CutPrefix(target.Artifacts[0].Path, source+"/"); found {
		product = inSource
	}
	// It holds the path if it has a shared library there, or was told where its data is.
	return Program{Product: product, Pinned: bytes.Contains(w.read(product), []byte(source))}, nil
}

func (w *Workspace) cmakeVariable(nameAndType string) string {
	_, value, _ := strings.Cut(string(w.read(cmakeDir+"/CMakeCache.txt")), "\n"+nameAndType+"=")
	value, _, _ = strings.Cut(value, "\n")
	return strings.TrimSuffix(value, "\r")
}

func (w *Workspace) cmakeExecutable() (cmakeTarget, error) {
	targets := map[string]cmakeTarget{}
	var names []string
	for _, file := range w.glob(cmakeDir + "/.cmake/api/v1/reply/target-*.json") {
		var target cmakeTarget
		if json.Unmarshal(w.read(file), &target) != nil || target.Type != "EXECUTABLE" || len(target.Artifacts) == 0 {
			continue
		}
		// A test has a source among the tests, beside any that it shares with the bot.
		isTest := slices.ContainsFunc(target.Sources, func(s struct{ Path string }) bool {
			return !filepath.IsAbs(s.Path) && (isCppSource(s.Path) || path.Ext(s.Path) == ".c") && notEntry().MatchString(s.Path) && !strings.Contains(s.Path, "vendor/")
		})
		if name := path.Join(target.Paths.Source, target.Name); !isTest && !cmakeTest().MatchString(target.Name) {
			targets[name], names = target, append(names, name)
		}
	}
	project := w.cmakeVariable("CMAKE_PROJECT_NAME:STATIC")
	short := prefer(Shortlist(names),
		func(name string) bool { return strings.EqualFold(targets[name].Name, project) },
		func(name string) bool {
			return slices.ContainsFunc(targets[name].Sources, func(s struct{ Path string }) bool { return stem(s.Path) == "main" })
		})
	switch len(short) {
	case 0:
		return cmakeTarget{}, noProgramError("its CMakeLists.txt makes no program, only libraries and tests; add one with add_executable")
	case 1:
		return targets[short[0]], nil
	}
	return cmakeTarget{}, fmt.Errorf("it is not clear which program of CMakeLists.txt is the bot: found %s.\nSay so in a file bout.toml beside it, such as:\n\n"+
		"    build = \"cmake -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build\"\n    run = \"./build/%s\"", JoinNames(names), names[0])
}

var cmakeTest = pattern(`(?i)(^|[_-]|unit)tests?($|[_-])`)
