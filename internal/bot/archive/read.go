package archive

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// member is an entry of an archive, as the archive has it.
type member struct {
	name string
	mode fs.FileMode
	size int64
	// link is a link's target: from its own folder, or for a hard link from the top.
	link string
	hard bool
	open func() (io.ReadCloser, error)
}

// reader visits every member in order.
type reader func(visit func(member) error) error

const remedy = "; make a .zip or a .tar.gz of the bot's folder"

var (
	errEmpty = errors.New("the archive is empty" + remedy)
	errCut   = errors.New("the archive is cut short or damaged; make it, or copy it, again")
)

var otherFormats = []struct{ magic, name string }{
	{"Rar!", "RAR"}, {"7z\xbc\xaf", "7-Zip"}, {"BZh", "bzip2"}, {"\xfd7zXZ", "xz"}, {"\x28\xb5\x2f\xfd", "Zstandard"},
}

// readerFor goes by content, since browsers and people rename files.
func readerFor(data io.ReaderAt, size int64) (reader, error) {
	start := make([]byte, 512)
	n, _ := data.ReadAt(start, 0)
	start = start[:n]
	whole := func() *bufio.Reader { return bufio.NewReaderSize(io.NewSectionReader(data, 0, size), 64<<10) }
	switch {
	case size == 0:
		return nil, errEmpty
	case size > MaxSize:
		return nil, errTooManyBytes
	case bytes.HasPrefix(start, []byte("PK")):
		return zipReader(data, size)
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return func(visit func(member) error) error { return readCompressedTar(whole(), visit) }, nil
	case isTar(start):
		return func(visit func(member) error) error { return readTar(whole(), visit) }, nil
	}
	for _, format := range otherFormats {
		if bytes.HasPrefix(start, []byte(format.magic)) {
			return nil, fmt.Errorf("it is in %s format, which bout does not read%s", format.name, remedy)
		}
	}
	return nil, errors.New("it is not a zip or tar.gz archive" + remedy)
}

func isTar(start []byte) bool { return len(start) > 262 && string(start[257:262]) == "ustar" }

func zipReader(data io.ReaderAt, size int64) (reader, error) {
	archive, err := zip.NewReader(data, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errCut
	}
	return func(visit func(member) error) error {
		for _, file := range archive.File {
			m, err := zipMember(file)
			if err == nil {
				err = visit(m)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func zipMember(file *zip.File) (member, error) {
	// Windows' own zip tool writes names in the console's code page.
	m := member{name: asUTF8(file.Name, charmap.CodePage850), mode: file.Mode(), size: int64(min(file.UncompressedSize64, math.MaxInt32)), open: file.Open}
	switch {
	case file.Flags&1 != 0:
		return m, errors.New("the archive has a password; make one without")
	case file.Method != zip.Store && file.Method != zip.Deflate:
		return m, errors.New("the archive uses a rare kind of compression; make it again with the usual one, Deflate")
	case m.mode&fs.ModeSymlink != 0:
		content, err := file.Open()
		if err != nil {
			return m, errCut
		}
		defer content.Close()
		target, err := io.ReadAll(io.LimitReader(content, maxName+1))
		if m.link = asUTF8(string(target), charmap.CodePage850); err != nil {
			return m, errCut
		}
	}
	return m, nil
}

func readCompressedTar(compressed *bufio.Reader, visit func(member) error) error {
	unzipped, err := newPaddedGzip(compressed)
	if err != nil {
		return errCut
	}
	limited := &io.LimitedReader{R: unzipped, N: MaxSize}
	stream := bufio.NewReaderSize(limited, 64<<10)
	switch start, err := stream.Peek(512); {
	case err != nil && !errors.Is(err, io.EOF):
		return errCut
	case !isTar(start) && len(bytes.Trim(start, "\x00")) > 0:
		return errors.New("it is a compressed file, not an archive" + remedy)
	}
	if err = readTar(stream, visit); err == nil {
		// The checksum comes last.
		if _, err = io.Copy(io.Discard, stream); err != nil {
			err = errCut
		}
	}
	if limited.N == 0 {
		return errTooManyBytes
	}
	return err
}

// paddedGzip reads gzip streams up to the end, or to the zeros with which bsdtar fills its last block.
type paddedGzip struct {
	source *bufio.Reader
	stream *gzip.Reader
}

func newPaddedGzip(source *bufio.Reader) (*paddedGzip, error) {
	stream, err := gzip.NewReader(source)
	return &paddedGzip{source, stream}, err
}

func (p *paddedGzip) Read(data []byte) (int, error) {
	p.stream.Multistream(false)
	n, err := p.stream.Read(data)
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	if next, _ := p.source.Peek(1); len(next) == 0 || next[0] == 0 {
		return n, io.EOF
	}
	return n, p.stream.Reset(p.source)
}

func readTar(stream io.Reader, visit func(member) error) error {
	archive := tar.NewReader(stream)
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return errCut
		case header.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		m := member{
			name: asUTF8(header.Name, charmap.Windows1252), link: asUTF8(header.Linkname, charmap.Windows1252),
			mode: header.FileInfo().Mode(), size: min(header.Size, math.MaxInt32),
			open: func() (io.ReadCloser, error) { return io.NopCloser(archive), nil },
		}
		if header.Typeflag == tar.TypeLink {
			m.mode, m.hard = fs.ModeSymlink, true
		}
		if err := visit(m); err != nil {
			return err
		}
	}
}

// asUTF8 reads a name that is not UTF-8 in an older encoding, since io/fs can open no other kind.
func asUTF8(name string, older *charmap.Charmap) string {
	if !utf8.ValidString(name) {
		name, _ = older.NewDecoder().String(name)
	}
	return name
}
