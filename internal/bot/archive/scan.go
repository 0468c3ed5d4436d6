package archive

import (
	"io"
	"strings"
)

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
