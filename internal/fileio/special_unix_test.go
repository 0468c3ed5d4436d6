//go:build unix

package fileio

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestPipesAndLinksAreWrittenThrough(t *testing.T) {
	dir := t.TempDir()
	pipe, link, target := filepath.Join(dir, "pipe"), filepath.Join(dir, "link"), filepath.Join(dir, "target")
	if err := errors.Join(syscall.Mkfifo(pipe, 0o600), os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Fatal(err)
	}
	piped := make(chan []byte)
	go func() {
		data, _ := os.ReadFile(pipe)
		piped <- data
	}()
	for path, kind := range map[string]fs.FileMode{pipe: fs.ModeNamedPipe, link: fs.ModeSymlink} {
		if err := errors.Join(CheckWritable(path), WriteAtomic(path, writing("a", nil))); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Lstat(path); err != nil || info.Mode().Type() != kind {
			t.Fatalf("%s was replaced", path)
		}
	}
	if linked, _ := os.ReadFile(target); len(linked) != 100_000 || len(<-piped) != 100_000 {
		t.Error("the text did not arrive")
	}
}

func TestAPrivateFileIsNeverReadableByOthers(t *testing.T) {
	dir := t.TempDir()
	wantPrivate := func(io.Writer) error {
		names, err := filepath.Glob(filepath.Join(dir, "*"))
		if err != nil || len(names) != 1 {
			t.Fatalf("the folder holds %q: %v", names, err)
		}
		if info, err := os.Stat(names[0]); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is not private: %v", names[0], err)
		}
		return nil
	}
	if err := errors.Join(WritePrivate(filepath.Join(dir, "backup"), wantPrivate), wantPrivate(nil)); err != nil {
		t.Fatal(err)
	}
}
