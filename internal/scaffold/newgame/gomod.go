package newgame

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"

	"github.com/bout-arena/bout/internal/text/program"
)

// noVersion is the placeholder version of a module that only a replace directive supplies.
const noVersion = "v0.0.0"

// modFileFor lists all that bout requires, so that the module builds with no go mod tidy.
func (o *Origin) modFileFor(modulePath string) ([]byte, error) {
	own, err := modfile.Parse("bout's go.mod", o.goMod, nil)
	if err != nil {
		return nil, err
	}
	if own.Go == nil {
		return nil, fmt.Errorf("the go.mod of %s names no version of Go", program.Module)
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "module %s\n\ngo %s\n\n", modulePath, own.Go.Version)
	fmt.Fprintf(&text, "// A starter's bot.go compiles only where it is written out.\nignore starter\n\n")
	fmt.Fprintf(&text, "require %s %s\n\n", program.Module, cmp.Or(o.Version, noVersion))
	if o.Clone != "" {
		fmt.Fprintf(&text, "replace %s => %s\n\n", program.Module, modfile.AutoQuote(o.Clone))
	} else if o.fork.Path != "" {
		fmt.Fprintf(&text, "replace %s => %s %s\n\n", program.Module, o.fork.Path, o.fork.Version)
	}
	fmt.Fprintln(&text, "require (")
	for _, r := range own.Require {
		fmt.Fprintf(&text, "%s %s // indirect\n", r.Mod.Path, r.Mod.Version)
	}
	fmt.Fprintln(&text, ")")
	file, err := modfile.Parse("go.mod", text.Bytes(), nil)
	if err != nil {
		return nil, err
	}
	file.SortBlocks()
	return file.Format()
}

// sumFile adds bout's own checksums, where they are known, to those of all that it requires.
func (o *Origin) sumFile() []byte {
	if o.sum == "" {
		return o.goSum
	}
	open := func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(o.goMod)), nil }
	modSum, _ := dirhash.Hash1([]string{"go.mod"}, open) // Memory can be read.
	source := cmp.Or(o.fork, module.Version{Path: program.Module, Version: o.Version})
	return fmt.Appendf(slices.Clone(o.goSum), "%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", source.Path, source.Version, o.sum, modSum)
}
