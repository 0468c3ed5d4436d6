package replay

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"testing"
)

func TestASpoolGivesBackWhatItWasGivenAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	random := rand.NewChaCha8([32]byte{})
	for _, sizes := range [][]int{{}, {1}, {spoolMemory}, {spoolMemory, 1}, {7, 2 * spoolMemory, 9, spoolMemory - 9, 1}} {
		s, want := newSpool(), []byte{}
		for _, size := range sizes {
			text := make([]byte, size)
			_, _ = random.Read(text)
			if want = append(want, text...); s.add(text) != nil {
				t.Fatal("the spool failed")
			}
		}
		if got, err := io.ReadAll(s.reader()); err != nil || !bytes.Equal(got, want) || (s.file != nil) != (len(want) > spoolMemory) {
			t.Errorf("pieces of %v: got %d bytes, %v, file %v", sizes, len(got), err, s.file)
		}
		s.close()
		s.close()
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
