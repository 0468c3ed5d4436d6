// Package ferry carries a bot's files into a sandbox, and a build's out of it. Only folders and
// regular files ever cross, with no more of a mode than whether they can be run.
package ferry

import (
	"archive/tar"
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Entry is a file or a folder, named with slashes from the top of its tree.
type Entry struct {
	Name string
	fs.FileInfo
}

// List returns the folders and regular files within dir, each folder before its content.
func List(dir string) (entries []Entry, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || !entry.IsDir() && !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		entries = append(entries, Entry{name, info})
		return err
	})
	return entries, err
}

const bufferBytes = 256 << 10

// Send writes entries of dir, for Receive.
func Send(w io.Writer, dir string, entries []Entry) error {
	buffered := bufio.NewWriterSize(w, bufferBytes)
	archive, buffer := tar.NewWriter(buffered), make([]byte, bufferBytes)
	for _, entry := range entries {
		// Only this format keeps fractions of a second, by which make judges files.
		header := &tar.Header{Format: tar.FormatPAX, Typeflag: tar.TypeDir, Name: entry.Name, Mode: int64(entry.Mode().Perm()), ModTime: entry.ModTime()}
		if !entry.IsDir() {
			header.Typeflag, header.Size = tar.TypeReg, entry.Size()
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if header.Size == 0 {
			continue
		}
		file, err := os.Open(filepath.Join(dir, entry.Name))
		if err != nil {
			return err
		}
		_, err = io.CopyBuffer(archive, io.LimitReader(file, header.Size), buffer)
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), buffered.Flush())
}

// Receive makes in dir what Send has written. It trusts the sender, and leaves nothing of its stream unread.
func Receive(r io.Reader, dir string) error {
	archive, buffer := tar.NewReader(bufio.NewReaderSize(r, bufferBytes)), make([]byte, bufferBytes)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if target := filepath.Join(dir, header.Name); header.Typeflag == tar.TypeDir {
			err = os.MkdirAll(target, 0o755)
		} else {
			err = create(target, archive, fs.FileMode(header.Mode), header.ModTime, buffer)
		}
		if err != nil {
			return err
		}
	}
}

// create writes a new file that anyone can read, whatever the umask: a sandbox may run as another user.
func create(name string, content io.Reader, like fs.FileMode, modified time.Time, buffer []byte) error {
	mode := fs.FileMode(0o644)
	if like&0o100 != 0 {
		mode = 0o755
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	// With its ReadFrom in sight, the file would make a buffer of its own.
	_, err = io.CopyBuffer(struct{ io.Writer }{file}, content, buffer)
	return errors.Join(err, file.Chmod(mode), file.Close(), os.Chtimes(name, modified, modified))
}

// Link fills dir with the folders of another tree, and with links to its files. A program can then add
// to a cache that it may only read.
func Link(from, dir string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(dir, name), 0o755)
		}
		return os.Symlink(filepath.Join(from, name), filepath.Join(dir, name))
	})
}
