package language

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/toolchain"
)

var cppSources = []string{".cpp", ".cc", ".cxx", ".c++"}

// Cpp compiles each source by itself, and links those that make up one program.
var Cpp = &Language{
	Name: "cpp", aliases: []string{"c++", "cxx"}, Extensions: cppSources, Compiled: true, Incremental: true,
	Programs: []string{"g++"}, Helpers: []string{"as", "ld"},
	Variables: []string{"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_RUN_PATH", "COMPILER_PATH", "GCC_", "SDKROOT", "DEVELOPER_DIR", "MACOSX_"},
	Build:     buildCpp, outside: cppOutside,
}

// Compilers that predate the name c++20 know this one.
var gxx = []string{"g++", "-std=gnu++2a", "-O2", "-pthread", "-I.", "-Iinclude", "-Isrc"}

// includes asks the preprocessor which of the project's files each source includes, directly or not.
// It is given no system headers, which take it twenty times as long.
func (w *Workspace) includes(sources []string) (map[string][]string, error) {
	const target = "bout-includes"
	included := map[string][]string{}
	for batch := range slices.Chunk(sources, 200) {
		output, err := w.query(slices.Concat(gxx, []string{"-w", "-nostdinc", "-M", "-MG", "-MT", target, "-x", "c++"}, Arguments(batch...))...)
		if err != nil && !rejected(err) {
			return nil, err
		}
		for _, rule := range makeRules(output) {
			if rule[0] == target && len(rule) > 1 {
				included[rule[1]] = filter(rule[2:], func(name string) bool { return w.Files.Has(name) || strings.HasPrefix(name, "../") })
			}
		}
	}
	return included, nil
}

// besideHeaders names the sources that would define what these headers declare.
func besideHeaders(headers []string) (sources []string) {
	for _, header := range without(headers, filter(headers, isCppSource)) {
		for _, extension := range cppSources {
			sources = append(sources, strings.TrimSuffix(header, path.Ext(header))+extension)
		}
	}
	return sources
}

func isCppSource(name string) bool {
	return slices.Contains(cppSources, strings.ToLower(path.Ext(name)))
}

func cppOutside(w *Workspace) (paths []string) {
	pending, seen := w.sources(cppSources...), map[string]bool{}
	if w.AmongOthers {
		pending = pending[:1]
	}
	for len(pending) > 0 {
		included, _ := w.includes(pending)
		pending = nil
		for _, headers := range included {
			for _, name := range slices.Concat(headers, besideHeaders(headers)) {
				if seen[name] || toolchain.Stamp(w.Files.Path(name)) == "" {
					continue
				}
				if seen[name] = true; isCppSource(name) {
					pending = append(pending, name)
				}
				paths = append(paths, w.Files.Path(name))
			}
		}
	}
	return paths
}

// cppBuild is the state of one build.
type cppBuild struct {
	*Workspace
	all      []string
	included map[string][]string
	// failures has an entry for each source that has been compiled, which is nil if that worked.
	failures map[string]error
	hasMain  map[string]bool
}

func buildCpp(w *Workspace) (_ Program, err error) {
	b := &cppBuild{Workspace: w, failures: map[string]error{}, hasMain: map[string]bool{}}
	b.all = append(w.sources(cppSources...), w.outsideSources(cppSources...)...)
	if b.included, err = w.includes(b.all); err != nil {
		return Program{}, err
	}
	if w.Main == "" {
		if w.Main, err = b.findMain(); err != nil {
			return Program{}, err
		}
	}
	if err := cmp.Or(b.compile([]string{w.Main}), b.failures[w.Main]); err != nil {
		return Program{}, err
	}
	// A folder's sources are all part of it. A file's neighbours may be a hundred other programs, so
	// those that share no header with it are compiled only if it does not link without them.
	beside := b.reach(func(headers []string, source string) bool { return slices.Contains(besideHeaders(headers), source) })
	choices := [][]string{b.all, beside}
	if w.AmongOthers {
		sharing := b.reach(func(headers []string, source string) bool {
			return slices.Contains(beside, source) || len(without(b.included[source], headers)) < len(b.included[source])
		})
		choices = [][]string{sharing, beside, b.all}
	}
	var first error
	for _, sources := range choices {
		linked, err := b.link(sources)
		if err == nil {
			w.noteLeftOut(without(b.parts(choices[0]), linked))
		}
		if !rejected(err) {
			return Program{Product: path.Join(StateDir, Executable)}, err
		}
		first = cmp.Or(first, err)
	}
	// A source that did not compile is the likeliest reason for a missing symbol.
	for _, source := range b.parts(slices.Concat(beside, choices[0])) {
		if b.failures[source] != nil {
			return Program{}, b.failures[source]
		}
	}
	for _, source := range b.parts(b.all) {
		if b.failures[source] != nil {
			return Program{}, fmt.Errorf("%w\n\n%s was left out, since %w", first, source, b.failures[source])
		}
	}
	return Program{}, first
}

func (b *cppBuild) findMain() (string, error) {
	if err := b.compile(b.all); err != nil {
		return "", err
	}
	// A file that does not compile may be the main one, and then no other must play in its place.
	entries := filter(b.Candidates, func(name string) bool {
		return b.hasMain[name] || b.failures[name] != nil && !b.isIncluded(name, b.all)
	})
	for _, name := range Shortlist(entries) {
		if b.failures[name] != nil && (IsUsualMain(name) || !slices.ContainsFunc(entries, func(name string) bool { return b.hasMain[name] })) {
			return "", b.failures[name]
		}
	}
	return soleEntry(filter(entries, func(name string) bool { return b.hasMain[name] }))
}

// reach lists the main file, the sources that belong with the headers that it includes, and so on from those.
func (b *cppBuild) reach(belongs func(headers []string, source string) bool) []string {
	reached := []string{b.Main}
	for i := 0; i < len(reached); i++ {
		reached = append(reached, filter(without(b.all, reached), func(source string) bool { return belongs(b.included[reached[i]], source) })...)
	}
	return reached
}

func (b *cppBuild) isIncluded(source string, by []string) bool {
	return slices.ContainsFunc(by, func(other string) bool { return other != source && slices.Contains(b.included[other], source) })
}

// parts leaves out other programs, and any source that is compiled as part of one that includes it.
func (b *cppBuild) parts(sources []string) []string {
	own := filter(sources, func(source string) bool { return source == b.Main || !b.hasMain[source] || !b.hasMain[b.Main] })
	sound := filter(own, func(source string) bool { return b.failures[source] == nil })
	return filter(own, func(source string) bool { return source == b.Main || !b.isIncluded(source, sound) })
}

func (b *cppBuild) link(sources []string) (linked []string, err error) {
	if err := b.compile(filter(sources, func(source string) bool { return !b.isIncluded(source, []string{b.Main}) })); err != nil {
		return nil, err
	}
	linked = filter(b.parts(sources), func(source string) bool { return b.failures[source] == nil })
	argv := []string{"g++", "-pthread", "-o", path.Join(StateDir, Executable)}
	for _, source := range linked {
		argv = append(argv, objectOf(source))
	}
	return linked, b.run(argv...)
}

// objectOf keeps the source's name, which the linker's messages show.
func objectOf(source string) string {
	sum := sha256.Sum256([]byte(source))
	return fmt.Sprintf("%s/%s-%x.o", StateDir, path.Base(source), sum[:4])
}

// compile brings the objects of the sources up to date, and notes which have a main function.
func (b *cppBuild) compile(sources []string) error {
	for _, source := range sources {
		if _, done := b.failures[source]; done {
			continue
		}
		err := b.compileOne(source)
		if b.failures[source] = err; rejected(err) {
			continue
		} else if err != nil {
			return err
		}
		symbols, err := b.query("nm", "-g", "-P", objectOf(source))
		if err != nil {
			return err
		}
		b.hasMain[source] = strings.Contains("\n"+symbols, "\nmain T") || strings.Contains("\n"+symbols, "\n_main T")
	}
	return nil
}

// compileOne skips a source if nothing that its last compilation read has changed.
func (b *cppBuild) compileOne(source string) error {
	object := objectOf(source)
	stamp := func() string {
		stamps := slices.Clone(b.included[source])
		for _, rule := range makeRules(string(b.read(object + ".d"))) {
			for _, name := range rule[1:] {
				if filepath.IsAbs(name) {
					b.Inputs = append(b.Inputs, name)
				} else {
					name = b.Files.Path(name)
				}
				stamps = append(stamps, toolchain.Stamp(name))
			}
		}
		return "compiled\n" + strings.Join(stamps, "\n")
	}
	if string(b.read(object+".stamp")) == stamp() {
		return nil
	}
	if err := b.write(object+".stamp", ""); err != nil {
		return err
	}
	if err := b.run(slices.Concat(gxx, []string{"-c", "-x", "c++"}, Arguments(source), []string{"-o", object, "-MD", "-MF", object + ".d"})...); err != nil {
		return err
	}
	return b.write(object+".stamp", stamp())
}
