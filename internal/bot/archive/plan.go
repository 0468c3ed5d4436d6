package archive

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bout-arena/bout/internal/bot/fileset"
)

const (
	maxName, maxPart, maxDepth = 1024, 255, 64
	// maxScannedMembers includes those that are not unpacked.
	maxScannedMembers = 5 * fileset.MaxFiles
	// maxLinks bounds the work of turning links into copies.
	maxLinks = 1000
)

var (
	errTooManyBytes = fmt.Errorf("the archive holds more than %d MiB unpacked; leave out what the bot does not need", fileset.MaxBytes>>20)
	errTooManyFiles = fmt.Errorf("the archive holds more than %d files; leave out what the bot does not need", fileset.MaxFiles)
)

// content is the bytes of one member.
type content struct {
	index int
	size  int64
	// script, if set, stands in for a link in node_modules/.bin.
	script string
}

// plan is what unpacking will write. It has no links: each has become a copy of its target.
type plan struct {
	files   map[string]content
	folders map[string]bool
}

func makePlan(read reader) (*plan, error) {
	p := &plan{files: map[string]content{}, folders: map[string]bool{}}
	links := map[string]member{}
	var count int
	var scanned, kept int64
	err := read(func(m member) error {
		name, err := cleanName(m.name)
		if count, scanned = count+1, scanned+m.size; err != nil {
			return err
		}
		switch {
		case count > maxScannedMembers:
			return errTooManyFiles
		case scanned > MaxSize:
			return errTooManyBytes
		case name == ".", fileset.IsClutter(name), strings.Contains("/"+name, "/.venv/"):
		case m.mode.IsDir(), strings.HasSuffix(m.name, `\`):
			p.folders[name] = true
		case m.mode&fs.ModeSymlink != 0:
			links[name] = m
		case !m.mode.IsRegular():
			return fmt.Errorf("%q in the archive is a device or a pipe, not a file; leave it out", name)
		default:
			p.files[name] = content{index: count, size: m.size}
			if kept += m.size; kept > fileset.MaxBytes {
				return errTooManyBytes
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	p.dropEnvironments(links)
	if err := p.copyLinks(links); err != nil {
		return nil, err
	}
	return p, p.check()
}

func cleanName(given string) (string, error) {
	name := norm.NFC.String(strings.ReplaceAll(given, `\`, "/"))
	parts := strings.Split(name, "/")
	switch {
	case isAbsolute(name), slices.Contains(parts, ".."):
		return "", fmt.Errorf("%.200q in the archive reaches outside its folder; make the archive from within the bot's folder", given)
	case len(name) > maxName, len(parts) > maxDepth, strings.Contains(name, "\x00"), slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxPart }):
		return "", fmt.Errorf("%.80q in the archive is too long or too odd to be a file's name; rename it", given)
	}
	return path.Clean(name), nil
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 1 && name[1] == ':'
}

// dropEnvironments leaves out Python's, which link to an interpreter on the machine where they were made.
func (p *plan) dropEnvironments(links map[string]member) {
	inEnvironment := func(name string) bool {
		for ; name != "."; name = path.Dir(name) {
			if _, marked := p.files[name+"/pyvenv.cfg"]; marked {
				return true
			}
		}
		return false
	}
	maps.DeleteFunc(links, func(name string, _ member) bool { return inEnvironment(name) })
	maps.DeleteFunc(p.folders, func(name string, _ bool) bool { return inEnvironment(name) })
	kept := maps.Clone(p.files)
	maps.DeleteFunc(kept, func(name string, _ content) bool { return inEnvironment(name) })
	p.files = kept
}

func (p *plan) copyLinks(links map[string]member) error {
	if len(links) > maxLinks {
		return fmt.Errorf("the archive holds more than %d links; replace them with files", maxLinks)
	}
	targets := map[string]string{}
	names := slices.Sorted(maps.Keys(links))
	for _, name := range names {
		link := norm.NFC.String(strings.ReplaceAll(links[name].link, `\`, "/"))
		target := path.Clean(link)
		if !links[name].hard {
			target = path.Join(path.Dir(name), link)
		}
		if isAbsolute(link) || strings.HasPrefix(target+"/", "../") {
			return fmt.Errorf("the link %q in the archive reaches outside its folder, to %.200q; replace it with the file itself", name, link)
		}
		targets[name] = target
	}
	// Each round settles one more link of a chain. A link to nothing, or to a folder above it, is dropped.
	const maxChain = 4
	for range maxChain {
		known := slices.Sorted(maps.Keys(p.files))
		for _, name := range names {
			target := targets[name]
			if file, found := p.files[target]; found {
				if script := fileset.BinScript(name, links[name].link); script != "" {
					file = content{size: int64(len(script)), script: script}
				}
				p.files[name] = file
			} else if !strings.HasPrefix(name, target+"/") {
				at, _ := slices.BinarySearch(known, target+"/")
				for ; at < len(known) && strings.HasPrefix(known[at], target+"/"); at++ {
					p.files[name+known[at][len(target):]] = p.files[known[at]]
				}
			}
			if len(p.files) > fileset.MaxFiles {
				return errTooManyFiles
			}
		}
	}
	return nil
}

// check completes the list of folders, and applies the limits.
func (p *plan) check() error {
	var total int64
	for name, file := range p.files {
		// A link to a folder makes longer names than any in the archive.
		if _, err := cleanName(name); err != nil {
			return err
		}
		total += file.size
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(p.files)), slices.Collect(maps.Keys(p.folders))) {
		for folder := path.Dir(name); folder != "." && !p.folders[folder] && len(p.folders) <= fileset.MaxFiles; folder = path.Dir(folder) {
			p.folders[folder] = true
		}
	}
	switch {
	case len(p.files) == 0:
		return errEmpty
	case len(p.files) > fileset.MaxFiles, len(p.folders) > fileset.MaxFiles:
		return errTooManyFiles
	case total > fileset.MaxBytes:
		return errTooManyBytes
	}
	for _, folder := range slices.Sorted(maps.Keys(p.folders)) {
		if _, clash := p.files[folder]; clash {
			return fmt.Errorf("%q is both a file and a folder in the archive; make it again", folder)
		}
	}
	return nil
}
