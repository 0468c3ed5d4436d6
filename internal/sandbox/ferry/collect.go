package ferry

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Limits on what Collect takes.
const (
	MaxBytes   = 512 << 20
	MaxEntries = 50_000
	maxName    = 1024
)

// Refusal is what is wrong with a tree that Collect will not take. It reads on from the name of the tree's maker.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Collect replaces the content of dir with a tree that an untrusted program has left, and that nothing
// changes any more. A link to a regular file within the tree becomes a copy. Other links are dropped,
// as are pipes, sockets and devices. A tree that is refused leaves dir as it was.
func Collect(from *os.Root, dir string) error {
	s := survey{root: from}
	if err := s.folder("."); err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := makeFolder(dir); err != nil {
		return err
	}
	buffer := make([]byte, bufferBytes)
	for _, entry := range s.entries {
		if err := collectOne(from, entry, filepath.Join(dir, entry.Name), buffer); err != nil {
			return err
		}
	}
	return nil
}

func collectOne(from *os.Root, entry Entry, target string, buffer []byte) error {
	if entry.IsDir() {
		return makeFolder(target)
	}
	file, err := from.Open(entry.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	return create(target, io.LimitReader(file, entry.Size()), entry.Mode(), entry.ModTime(), buffer)
}

func makeFolder(name string) error {
	if err := os.Mkdir(name, 0o755); err != nil {
		return err
	}
	return os.Chmod(name, 0o755)
}

type survey struct {
	root    *os.Root
	entries []Entry
	seen    int
	bytes   int64
}

func (s *survey) folder(name string) error {
	folder, err := s.root.Open(name)
	if err != nil {
		return unreadable(name)
	}
	children, err := folder.Readdirnames(MaxEntries - s.seen + 1)
	_ = folder.Close()
	if err != nil && !errors.Is(err, io.EOF) {
		return unreadable(name)
	}
	if s.seen += len(children); s.seen > MaxEntries {
		return Refusal(fmt.Sprintf("left more than %d files", MaxEntries))
	}
	for _, child := range children {
		if err := s.add(path.Join(name, child)); err != nil {
			return err
		}
	}
	return nil
}

func (s *survey) add(name string) error {
	if len(name) > maxName || !fs.ValidPath(name) {
		return Refusal(fmt.Sprintf("left a path that is not UTF-8 of at most %d bytes: %.80q", maxName, name))
	}
	info, err := s.root.Lstat(name)
	switch {
	case err != nil:
		return unreadable(name)
	case info.IsDir():
		s.entries = append(s.entries, Entry{name, info})
		return s.folder(name)
	case info.Mode()&fs.ModeSymlink != 0:
		// The root refuses a link that leads out of it.
		info, _ = s.root.Stat(name)
	}
	switch {
	case info == nil || !info.Mode().IsRegular():
		return nil
	case info.Mode()&0o400 == 0:
		return unreadable(name)
	case info.Size() > MaxBytes-s.bytes:
		// Holes and links cost their maker nothing, but count here at full size.
		return Refusal(fmt.Sprintf("left more than %d MiB of files", MaxBytes>>20))
	}
	s.entries, s.bytes = append(s.entries, Entry{name, info}), s.bytes+info.Size()
	return nil
}

func unreadable(name string) error {
	return Refusal(fmt.Sprintf("left %.80q, which cannot be read", name))
}
