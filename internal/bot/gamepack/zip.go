package gamepack

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/bout-arena/bout/internal/text/plain"
)

// maxZip allows for the names, and for content that does not compress.
const maxZip = 2 * MaxBytes

// ErrDamaged is for a zip that is not the pack that was asked for.
var ErrDamaged = errors.New("is damaged")

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// Zip writes the pack as a zip, which unpacks as the game's folder.
func (p *Pack) Zip(w io.Writer) error {
	out := zip.NewWriter(w)
	for _, name := range p.Names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(p.files[name].mode())
		member, err := out.CreateHeader(header)
		if err == nil {
			_, err = member.Write(p.files[name].content)
		}
		if err != nil {
			return err
		}
	}
	return out.Close()
}

// Unzip reads what Zip wrote. Unless hash is "", the pack must have it.
func Unzip(r io.Reader, hash string) (*Pack, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxZip))
	if err != nil {
		return nil, err
	}
	p := newPack()
	if err = p.addZip(data); err == nil && hash != "" && p.Hash() != hash {
		err = errors.New("its files have another hash")
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return p, nil
}

func (p *Pack) addZip(data []byte) error {
	in, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for _, member := range in.File {
		if !isPlainName(member.Name) || !member.Mode().IsRegular() {
			return fmt.Errorf("%.100q is not a plain file within a folder", member.Name)
		}
		r, err := member.Open()
		if err != nil {
			return err
		}
		content, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
		if err == nil {
			err = p.add(member.Name, content, member.Mode()&0o100 != 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isHidden(name string) bool { return strings.Contains("/"+name, "/.") }

// isPlainName refuses hidden files too: git and editors run what theirs say, unasked.
func isPlainName(name string) bool {
	return fs.ValidPath(name) && !isHidden(name) && !strings.ContainsAny(name, `\:`) && name == plain.Line(name)
}
