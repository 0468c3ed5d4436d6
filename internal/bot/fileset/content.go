package fileset

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// maxText bounds a file that is searched or repaired.
const maxText = 4 << 20

// Text returns the start of a file, which need not be in the set, or nothing if it cannot be read.
func (s *Set) Text(name string) []byte { return Start(s.Path(name), maxText) }

// Start returns up to limit bytes of a regular file, or nothing if it cannot be read.
func Start(path string, limit int64) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	data := make([]byte, min(limit, info.Size()))
	n, _ := io.ReadFull(file, data)
	return data[:n]
}

var byteOrderMark = []byte("\xef\xbb\xbf")

// IsProgram goes by a file's first bytes, since archives and Windows lose the execute bit.
func IsProgram(start []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(start, byteOrderMark), []byte("#!")) || isBinaryProgram(start)
}

// isBinaryProgram recognises ELF and Mach-O.
func isBinaryProgram(start []byte) bool {
	return bytes.HasPrefix(start, []byte("\x7fELF")) || bytes.HasPrefix(start, []byte("\xcf\xfa\xed\xfe"))
}

// Repair undoes what an editor on Windows does to a file that a shell, make or javac then cannot read.
func Repair(name string, content []byte) []byte {
	text := bytes.TrimPrefix(content, byteOrderMark)
	isScript := bytes.HasPrefix(text, []byte("#!")) || Ext(name) == ".sh" || strings.HasSuffix(strings.ToLower(name), "makefile")
	switch {
	case isScript && bytes.IndexByte(text, 0) < 0:
		return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	case Ext(name) == ".java":
		return text
	}
	return content
}

// Read hands use a file's repaired content, with its size and the mode that a copy should have.
func (s *Set) Read(name string, use func(content io.Reader, size int64, mode fs.FileMode) error) error {
	if script := s.files[name].script; script != "" {
		return use(strings.NewReader(script), int64(len(script)), 0o755)
	}
	file, err := os.Open(s.Path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	start := make([]byte, min(info.Size(), maxText))
	n, err := io.ReadFull(file, start)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return err
	}
	start = start[:n]
	rest := max(0, info.Size()-maxText)
	if rest == 0 {
		start = Repair(name, start)
	}
	mode := fs.FileMode(0o644)
	if info.Mode()&0o100 != 0 || IsProgram(start) {
		mode = 0o755
	}
	return use(io.MultiReader(bytes.NewReader(start), io.LimitReader(file, rest)), int64(len(start))+rest, mode)
}

// Sum identifies one file.
type Sum struct {
	Name    string
	Mode    fs.FileMode
	Content [sha256.Size]byte
}

// Sums hashes each file, in order of name.
func (s *Set) Sums() ([]Sum, error) { return s.sums("") }

// Digest identifies what a copy of the set holds, given its sums.
func (s *Set) Digest(sums []Sum) []byte {
	all := sha256.New()
	for _, sum := range sums {
		fmt.Fprintf(all, "%q %o %x\n", sum.Name, sum.Mode, sum.Content)
	}
	fmt.Fprintf(all, "%q", slices.Sorted(maps.Keys(s.folders)))
	return all.Sum(nil)
}

// Copy writes the set around another folder. It returns the sums of what it wrote, which are true
// even if the user is saving a file.
func (s *Set) Copy(dir string) ([]Sum, error) {
	for _, name := range slices.AppendSeq([]string{"."}, maps.Keys(s.folders)) {
		if err := os.MkdirAll(filepath.Join(dir, name), 0o755); err != nil {
			return nil, err
		}
	}
	return s.sums(dir)
}

func (s *Set) sums(copyTo string) (sums []Sum, err error) {
	// One time for all sources keeps make from remaking generated ones that came with the bot.
	sourceTime := time.Now().Add(-time.Minute)
	buffer := make([]byte, 64<<10)
	for _, name := range s.Names() {
		err := s.Read(name, func(content io.Reader, _ int64, mode fs.FileMode) (err error) {
			sum := sha256.New()
			if copyTo == "" {
				_, err = io.CopyBuffer(sum, content, buffer)
			} else if err = os.MkdirAll(filepath.Join(copyTo, path.Dir(name)), 0o755); err == nil {
				stamp := sourceTime
				if s.isCompiled(name, mode) {
					stamp = stamp.Add(-time.Minute) // It may be from before the last edit, so make must not trust it.
				}
				err = write(filepath.Join(copyTo, name), io.TeeReader(content, sum), mode, stamp)
			}
			sums = append(sums, Sum{name, mode, [sha256.Size]byte(sum.Sum(nil))})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return sums, nil
}

var compiledExtensions = []string{".o", ".obj", ".a", ".lib", ".so", ".dylib", ".dll", ".exe", ".gch", ".pch", ".class", ".jar"}

// isCompiled reports whether a file is an object, a library or a program other than a script.
func (s *Set) isCompiled(name string, mode fs.FileMode) bool {
	if slices.Contains(compiledExtensions, Ext(name)) {
		return true
	}
	return mode&0o100 != 0 && isBinaryProgram(Start(s.Path(name), 4))
}

func write(target string, content io.Reader, mode fs.FileMode, stamp time.Time) error {
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Close(), os.Chtimes(target, stamp, stamp))
}
