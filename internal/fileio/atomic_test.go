package fileio

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writing(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, _ = io.WriteString(w, strings.Repeat(text, 100_000))
		return err
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folders")
	path, failure := filepath.Join(dir, "file"), errors.New("no")
	if err := errors.Join(CheckWritable(path), WriteAtomic(path, writing("a", nil))); err != nil {
		t.Fatal(err)
	}
	if err := WriteAtomic(path, writing("b", failure)); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	data, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); string(data) != strings.Repeat("a", 100_000) || len(entries) != 1 {
		t.Errorf("the folder holds %v, and the file %.10q", entries, data)
	}
	if err := CheckWritable(dir); err == nil || !strings.Contains(err.Error(), "it is a folder") {
		t.Errorf("a folder: %v", err)
	}
}
