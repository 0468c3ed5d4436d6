package sandbox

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

// Only folders and regular files enter or leave a sandbox, and of their modes only the execute bit.

// fileEntry is a file or a folder, named with slashes from the top of its tree.
type fileEntry struct {
	Name string
	fs.FileInfo
}

// listTree returns the folders and regular files within dir, each folder before its content.
func listTree(dir string) (entries []fileEntry, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || !entry.IsDir() && !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		entries = append(entries, fileEntry{name, info})
		return err
	})
	return entries, err
}

const bufferBytes = 256 << 10

// sendFiles writes entries of dir, for receiveFiles.
func sendFiles(w io.Writer, dir string, entries []fileEntry) error {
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

// receiveFiles makes in dir what sendFiles has written. It trusts the sender, and leaves nothing of its stream unread.
func receiveFiles(r io.Reader, dir string) error {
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
			err = createFile(target, archive, fs.FileMode(header.Mode), header.ModTime, buffer)
		}
		if err != nil {
			return err
		}
	}
}

// createFile writes a new file that anyone can read, whatever the umask: a sandbox may run as another user.
func createFile(name string, content io.Reader, like fs.FileMode, modified time.Time, buffer []byte) error {
	mode := fs.FileMode(0o644)
	if like&0o100 != 0 {
		mode = 0o755
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	// The wrapper hides the file's ReadFrom, which would allocate a buffer of its own.
	_, err = io.CopyBuffer(struct{ io.Writer }{file}, content, buffer)
	return errors.Join(err, file.Chmod(mode), file.Close(), os.Chtimes(name, modified, modified))
}

// linkTree fills dir with the folders of another tree, and with links to its files. A program can then add
// to a cache that it may only read.
func linkTree(from, dir string) error {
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
