package replay

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync"
)

// spoolMemory holds all of most matches, which then need no file.
const spoolMemory = 1 << 20

var spoolBuffers = sync.Pool{New: func() any { return bytes.NewBuffer(make([]byte, 0, spoolMemory)) }}

// spool is bytes that wait: the latest in memory, and the rest in a temporary file.
type spool struct {
	latest *bytes.Buffer
	// file is nil until it is needed.
	file  *os.File
	filed int64
	// unlinked is true where the file has no name left to litter with.
	unlinked bool
}

func newSpool() spool { return spool{latest: spoolBuffers.Get().(*bytes.Buffer)} }

func (s *spool) add(text []byte) error {
	if s.latest.Len()+len(text) > spoolMemory {
		if err := s.moveToFile(); err != nil {
			return unrecordable(err)
		}
	}
	s.latest.Write(text)
	return nil
}

func unrecordable(err error) error {
	return fmt.Errorf("cannot record a replay: %w; set TMPDIR to a folder that you can write", err)
}

func (s *spool) moveToFile() (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "bout-replay-"); err != nil {
			return err
		}
		s.unlinked = os.Remove(s.file.Name()) == nil
	}
	n, err := s.latest.WriteTo(s.file)
	s.filed += n
	return err
}

// reader returns all that was added.
func (s *spool) reader() io.Reader {
	latest := bytes.NewReader(s.latest.Bytes())
	if s.file == nil {
		return latest
	}
	return io.MultiReader(io.NewSectionReader(s.file, 0, s.filed), latest)
}

// close may be called again.
func (s *spool) close() {
	if s.latest != nil {
		s.latest.Reset()
		spoolBuffers.Put(s.latest)
	}
	if s.file != nil {
		_ = s.file.Close()
		if !s.unlinked {
			_ = os.Remove(s.file.Name())
		}
	}
	*s = spool{}
}
