// Package archive unpacks a bot from a zip or tar.gz that anyone may have made, and writes one.
package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/fileio"
)

// MaxSize bounds an archive, packed or not, together with what is not unpacked, such as .git.
const MaxSize = 2 * fileset.MaxBytes

// extensions include formats that are not read, so that such a file is refused for what it is.
var extensions = []string{".zip", ".tar.gz", ".tgz", ".tar", ".gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".rar", ".7z"}

// Stem returns a file's name without an archive's extension, and whether it had one.
func Stem(name string) (stem string, isArchive bool) {
	for _, extension := range extensions {
		if at := len(name) - len(extension); at >= 0 && strings.EqualFold(name[at:], extension) {
			return name[:at], true
		}
	}
	return name, false
}

// Unpack writes an archive's files into dir, which it makes. It checks all names, links and sizes before
// it writes anything, and writes only plain files and folders. An *fs.PathError is this machine's
// failure; any other error is the archive's.
func Unpack(data io.ReaderAt, size int64, dir string) error {
	read, err := readerFor(data, size)
	if err != nil {
		return err
	}
	p, err := makePlan(read)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for folder := range p.folders {
		if err := root.MkdirAll(filepath.FromSlash(folder), 0o755); err != nil {
			return err
		}
	}
	names := map[int][]string{}
	for name, file := range p.files {
		if file.script == "" {
			names[file.index] = append(names[file.index], filepath.FromSlash(name))
		} else if err := root.WriteFile(filepath.FromSlash(name), []byte(file.script), 0o755); err != nil {
			return err
		}
	}
	index := 0
	return read(func(m member) error {
		index++
		for i, name := range names[index] {
			open := m.open
			if i > 0 {
				open = func() (io.ReadCloser, error) { return root.Open(names[index][0]) }
			}
			if err := extract(root, name, m, open); err != nil {
				return err
			}
		}
		return nil
	})
}

func extract(root *os.Root, name string, m member, open func() (io.ReadCloser, error)) error {
	in, err := open()
	if err != nil {
		return errCut
	}
	defer in.Close()
	mode := fs.FileMode(0o644)
	if m.mode&0o100 != 0 {
		mode = 0o755
	}
	out, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	// Both formats' readers fail on a member that is longer than it claimed.
	_, err = io.Copy(out, in)
	if err != nil && !fileio.IsPathError(err) {
		err = errCut
	}
	return errors.Join(err, out.Close())
}

// Write writes a tar.gz of a set, placed at its Home, after one more file at the top. The same files
// always give the same bytes.
func Write(w io.Writer, files *fileset.Set, firstName string, first []byte) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	add := func(name string, content io.Reader, size int64, mode fs.FileMode) error {
		err := archive.WriteHeader(&tar.Header{Name: name, Size: size, Mode: int64(mode)})
		if err == nil {
			_, err = io.CopyN(archive, content, size)
		}
		return err
	}
	if err := add(firstName, bytes.NewReader(first), int64(len(first)), 0o644); err != nil {
		return err
	}
	home := files.Home()
	for _, name := range files.Names() {
		err := files.Read(name, func(content io.Reader, size int64, mode fs.FileMode) error {
			return add(path.Join(home, name), content, size, mode)
		})
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

// UnpackedSize returns the bytes that [Unpack] would write, and writes nothing.
func UnpackedSize(data io.ReaderAt, size int64) (total int64, err error) {
	read, err := readerFor(data, size)
	if err != nil {
		return 0, err
	}
	p, err := makePlan(read)
	if err != nil {
		return 0, err
	}
	for _, file := range p.files {
		total += file.size
	}
	return total, nil
}

// Scan calls visit with the name and content of each plain file in an archive, and writes nothing.
// The names are not checked, so they must not be used as paths.
func Scan(data io.ReaderAt, size int64, visit func(name string, content io.Reader)) error {
	read, err := readerFor(data, size)
	if err != nil {
		return err
	}
	return read(func(m member) error {
		if !m.mode.IsRegular() {
			return nil
		}
		content, err := m.open()
		if err != nil {
			return errCut
		}
		visit(strings.ReplaceAll(m.name, `\`, "/"), content)
		return content.Close()
	})
}
