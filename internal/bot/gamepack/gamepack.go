// Package gamepack holds a game's folder as it travels from the organiser to workers and teams: the files
// that may leave it, named by their hash. It runs nothing.
package gamepack

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// Limits on a pack, which is held in memory.
const (
	MaxBytes = 64 << 20
	MaxFiles = 5000
)

var errTooLarge = fmt.Errorf("it has more than %d files or %d MiB", MaxFiles, MaxBytes>>20)

// Pack is the files of a game. It never changes once it is made.
type Pack struct {
	// files are by their names in the folder, with slashes.
	files map[string]file
	bytes int
}

type file struct {
	content    []byte
	executable bool
	sum        string
}

func newPack() *Pack { return &Pack{files: map[string]file{}} }

func sumOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func (p *Pack) add(name string, content []byte, executable bool) error {
	p.files[name] = file{content, executable, sumOf(content)}
	if p.bytes += len(content); p.bytes > MaxBytes || len(p.files) > MaxFiles {
		return errTooLarge
	}
	return nil
}

// Names lists the files in order.
func (p *Pack) Names() []string { return slices.Sorted(maps.Keys(p.files)) }

// Hash is the SHA-256 of the files' names, modes and contents, however they are compressed.
func (p *Pack) Hash() string {
	var list []byte
	for _, name := range p.Names() {
		list = fmt.Appendf(list, "%q %t %s\n", name, p.files[name].executable, p.files[name].sum)
	}
	return sumOf(list)
}

// Without returns the pack less some files.
func (p *Pack) Without(drop func(name string) bool) *Pack {
	rest := newPack()
	for name, f := range p.files {
		if !drop(name) {
			rest.files[name], rest.bytes = f, rest.bytes+len(f.content)
		}
	}
	return rest
}

// IsCode reports whether a file can decide a match. A map cannot, since a match has its text among its rules.
func IsCode(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return !isHidden(name) && path.Ext(name) != ".md" && !slices.Contains([]string{"renderer.js", "renderer", "starter", "maps"}, top)
}

// Code returns the files for which IsCode holds.
func (p *Pack) Code() *Pack { return p.Without(func(name string) bool { return !IsCode(name) }) }

// Differences lists the files that only one of two packs has, or that differ.
func (p *Pack) Differences(other *Pack) []string {
	names := slices.Compact(slices.Sorted(slices.Values(append(p.Names(), other.Names()...))))
	return slices.DeleteFunc(names, func(name string) bool {
		a, b := p.files[name], other.files[name]
		return a.sum == b.sum && a.executable == b.executable
	})
}
