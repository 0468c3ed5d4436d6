package sandbox

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Limits on what collectTree takes.
const (
	maxOutputBytes   = 512 << 20
	maxOutputEntries = 50_000
	maxOutputPath    = 1024
)

// collectTree replaces the content of dir with a tree that an untrusted program has left, and that nothing
// changes any more. A link to a regular file within the tree becomes a copy. Other links are dropped,
// as are pipes, sockets and devices. A tree that is refused leaves dir as it was.
func collectTree(from *os.Root, dir string) error {
	s := outputScan{root: from}
	if err := s.addFolder("."); err != nil {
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

func collectOne(from *os.Root, entry fileEntry, target string, buffer []byte) error {
	if entry.IsDir() {
		return makeFolder(target)
	}
	file, err := from.Open(entry.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	return createFile(target, io.LimitReader(file, entry.Size()), entry.Mode(), entry.ModTime(), buffer)
}

func makeFolder(name string) error {
	if err := os.Mkdir(name, 0o755); err != nil {
		return err
	}
	return os.Chmod(name, 0o755)
}

type outputScan struct {
	root    *os.Root
	entries []fileEntry
	seen    int
	bytes   int64
}

func (s *outputScan) addFolder(name string) error {
	folder, err := s.root.Open(name)
	if err != nil {
		return unreadable(name)
	}
	children, err := folder.Readdirnames(maxOutputEntries - s.seen + 1)
	_ = folder.Close()
	if err != nil && !errors.Is(err, io.EOF) {
		return unreadable(name)
	}
	if s.seen += len(children); s.seen > maxOutputEntries {
		return outputError(fmt.Sprintf("left more than %d files", maxOutputEntries))
	}
	for _, child := range children {
		if err := s.add(path.Join(name, child)); err != nil {
			return err
		}
	}
	return nil
}

func (s *outputScan) add(name string) error {
	if len(name) > maxOutputPath || !fs.ValidPath(name) {
		return outputError(fmt.Sprintf("left a path that is not UTF-8 of at most %d bytes: %.80q", maxOutputPath, name))
	}
	info, err := s.root.Lstat(name)
	switch {
	case err != nil:
		return unreadable(name)
	case info.IsDir():
		s.entries = append(s.entries, fileEntry{name, info})
		return s.addFolder(name)
	case info.Mode()&fs.ModeSymlink != 0:
		// The root refuses a link that leads out of it.
		info, _ = s.root.Stat(name)
	}
	switch {
	case info == nil || !info.Mode().IsRegular():
		return nil
	case info.Mode()&0o400 == 0:
		return unreadable(name)
	case info.Size() > maxOutputBytes-s.bytes:
		// Holes and links cost their maker nothing, but count here at full size.
		return outputError(fmt.Sprintf("left more than %d MiB of files", maxOutputBytes>>20))
	}
	s.entries, s.bytes = append(s.entries, fileEntry{name, info}), s.bytes+info.Size()
	return nil
}

func unreadable(name string) error {
	return outputError(fmt.Sprintf("left %.80q, which cannot be read", name))
}
