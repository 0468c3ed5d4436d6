package language

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"
)

// Rust builds a program of a Cargo package or workspace, or else one file with rustc.
var Rust = &Language{
	Name: "rust", aliases: []string{"rs"}, Extensions: []string{".rs"}, Compiled: true, Incremental: true, OpenEnded: true,
	Programs: []string{"cargo"}, Helpers: []string{"rustc", "cc"}, Build: buildRust, outside: cargoOutside,
}

const cargoTarget = StateDir + "/target"

// cargoMetadata is what matters here of the output of `cargo metadata`.
type cargoMetadata struct {
	Root           string   `json:"workspace_root"`
	DefaultMembers []string `json:"workspace_default_members"`
	Packages       []cargoPackage
}

type cargoPackage struct {
	ID, Name     string
	Manifest     string `json:"manifest_path"`
	DefaultRun   string `json:"default_run"`
	Dependencies []struct{ Path string }
	Targets      []struct {
		Name   string
		Kind   []string
		Source string `json:"src_path"`
	}
}

func (w *Workspace) cargoMetadata(manifest string) (m cargoMetadata, err error) {
	argv := []string{"cargo", "metadata", "--format-version", "1", "--no-deps", "--offline", "--quiet"}
	if manifest != "" {
		argv = append(argv, "--manifest-path", manifest)
	}
	output, err := w.query(argv...)
	if err == nil {
		err = json.Unmarshal(jsonLine(output), &m)
	}
	return m, err
}

// cargoBin is one program of a package.
type cargoBin struct {
	pkg, name string
	// source is its main file, from the root of the Cargo workspace.
	source string
}

// bins lists the programs. Of a package that has a default one, the others count only if all is true.
func (m cargoMetadata) bins(all bool) (bins []cargoBin) {
	for _, p := range m.Packages {
		var own []cargoBin
		for _, target := range p.Targets {
			if source, err := filepath.Rel(m.Root, target.Source); err == nil && slices.Contains(target.Kind, "bin") {
				own = append(own, cargoBin{p.Name, target.Name, filepath.ToSlash(source)})
			}
		}
		for _, name := range []string{p.DefaultRun, p.Name} {
			if chosen := filter(own, func(bin cargoBin) bool { return bin.name == name }); len(chosen) > 0 && !all {
				own = chosen
			}
		}
		if all || len(m.DefaultMembers) == 0 || slices.Contains(m.DefaultMembers, p.ID) {
			bins = append(bins, own...)
		}
	}
	return bins
}

func buildRust(w *Workspace) (Program, error) {
	manifest := w.nearest(path.Dir(w.Main), "Cargo.toml")
	if short := Shortlist(w.Candidates); manifest == "" && len(short) > 0 {
		manifest = w.nearest(path.Dir(short[0]), "Cargo.toml")
	}
	if manifest == "" {
		return buildWithRustc(w)
	}
	manifest = Arguments(manifest)[0]
	m, err := w.cargoMetadata(manifest)
	if err != nil {
		return Program{}, err
	}
	bin, err := w.chooseBin(m)
	if err != nil {
		return Program{}, err
	}
	if bin.name == "" {
		return buildWithRustc(w)
	}
	if err := w.run("cargo", "build", "--release", "--quiet", "--manifest-path", manifest, "--target-dir", cargoTarget, "--package", bin.pkg, "--bin", bin.name); err != nil {
		return Program{}, err
	}
	w.Inputs = append(w.Inputs, cargoConfigs()...)
	// With a target in Cargo's settings, there is one more folder.
	for _, dir := range w.glob(cargoTarget + "/*/release") {
		if program, ok := w.cargoProduct(dir, bin.name); ok {
			return program, nil
		}
	}
	if program, ok := w.cargoProduct(cargoTarget+"/release", bin.name); ok {
		return program, nil
	}
	return Program{}, fmt.Errorf("cargo made no program %s for this machine", bin.name)
}

func (w *Workspace) cargoProduct(dir, name string) (Program, bool) {
	made := filter(w.glob(dir+"/*"), func(file string) bool { return strings.TrimSuffix(path.Base(file), ".exe") == name })
	if len(made) == 0 {
		return Program{}, false
	}
	// rustc lists the variables that each crate has compiled in.
	pinned := slices.ContainsFunc(w.glob(dir+"/deps/*.d"), func(file string) bool {
		return bytes.Contains(w.read(file), []byte("# env-dep:CARGO_MANIFEST_"))
	})
	// Cargo lists the files that the program was made from, and those that build scripts watch.
	for _, rule := range makeRules(string(w.read(dir + "/" + name + ".d"))) {
		w.Inputs = append(w.Inputs, filter(rule[1:], filepath.IsAbs)...)
	}
	return Program{Product: made[0], Pinned: pinned}, true
}

func cargoConfigs() []string {
	home := os.Getenv("CARGO_HOME")
	if user, _ := os.UserHomeDir(); home == "" {
		home = filepath.Join(user, ".cargo")
	}
	return []string{filepath.Join(home, "config.toml"), filepath.Join(home, "config")}
}

// chooseBin returns the program whose main file the user named, which is zero if there is none, or else the one that stands out.
func (w *Workspace) chooseBin(m cargoMetadata) (cargoBin, error) {
	if w.Main != "" {
		// The workspace's root may lie above the bot's folder, or beneath it.
		main := filepath.ToSlash(w.Files.Path(w.Main))
		matching := filter(m.bins(true), func(bin cargoBin) bool { return strings.HasSuffix(main, "/"+bin.source) })
		slices.SortFunc(matching, func(a, b cargoBin) int { return len(b.source) - len(a.source) })
		return append(matching, cargoBin{})[0], nil
	}
	bins := m.bins(false)
	if len(bins) == 0 {
		bins = m.bins(true)
	}
	bins = prefer(bins,
		func(bin cargoBin) bool {
			return slices.Contains(w.Candidates, bin.name) || slices.Contains(w.Candidates, bin.source)
		},
		func(bin cargoBin) bool { return IsUsualMain(bin.name) },
		func(bin cargoBin) bool { return bin.pkg != "xtask" })
	switch len(bins) {
	case 0:
		return cargoBin{}, errors.New("its Cargo.toml has no program, only libraries; add src/main.rs")
	case 1:
		return bins[0], nil
	}
	var sources []string
	for _, bin := range bins {
		sources = append(sources, bin.source)
	}
	return cargoBin{}, fmt.Errorf("it is not clear which program of Cargo.toml is the bot: found %s.\nSay so in a file bout.toml beside it, such as:\n\n    main = %q", JoinNames(sources), sources[0])
}

func buildWithRustc(w *Workspace) (_ Program, err error) {
	if w.Main == "" {
		if w.Main, err = soleEntry(w.Candidates); err != nil {
			return Program{}, err
		}
	}
	product := path.Join(StateDir, Executable)
	if err := w.write(product, ""); err != nil {
		return Program{}, err
	}
	err = w.run(slices.Concat([]string{"rustc", "--edition", "2021", "-C", "opt-level=3", "--crate-name", "bot", "-o", product}, Arguments(w.Main))...)
	return Program{Product: product}, err
}

// cargoOutside names the Cargo workspace that the bot belongs to, and the packages that it takes by path.
func cargoOutside(w *Workspace) (paths []string) {
	if !w.Files.Has("Cargo.toml") && w.above("Cargo.toml") == "" {
		return nil
	}
	seen := map[string]bool{}
	for pending := []string{""}; len(pending) > 0; pending = pending[1:] {
		m, err := w.cargoMetadata(pending[0])
		if err != nil || seen[m.Root] {
			continue
		}
		seen[m.Root] = true
		for _, name := range []string{"Cargo.toml", "Cargo.lock", ".cargo/config.toml", ".cargo/config", "rust-toolchain.toml", "vendor"} {
			paths = append(paths, filepath.Join(m.Root, name))
		}
		for _, p := range m.Packages {
			paths = append(paths, filepath.Dir(p.Manifest))
			for _, dependency := range p.Dependencies {
				manifest := filepath.Join(dependency.Path, "Cargo.toml")
				if dependency.Path != "" && !slices.ContainsFunc(m.Packages, func(member cargoPackage) bool { return member.Manifest == manifest }) {
					pending = append(pending, manifest)
				}
			}
		}
	}
	return paths
}

// jsonLine returns the line of a tool's output that is a JSON object, among any warnings.
func jsonLine(output string) []byte {
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, "{") {
			return []byte(line)
		}
	}
	return nil
}
