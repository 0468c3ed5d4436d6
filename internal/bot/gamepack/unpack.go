package gamepack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/fileio"
)

// Cached returns a folder of the cache that holds the files until this process ends.
func (p *Pack) Cached(ctx context.Context) (string, error) {
	const folder = "game"
	entry, err := cache.Folder(ctx, cache.Key("game", p.Hash()), nil, func(entry string) error {
		dir := filepath.Join(entry, folder)
		if err := p.write(dir); err != nil {
			return err
		}
		// A sandbox may read them as another user, whatever the umask.
		return filepath.WalkDir(dir, func(name string, found fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			info, err := found.Info()
			if err != nil {
				return err
			}
			return os.Chmod(name, file{executable: info.Mode()&0o100 != 0}.mode())
		})
	})
	return filepath.Join(entry, folder), err
}

// CachedCopy is Cached for the pack of a folder, which may be such a copy already.
func CachedCopy(ctx context.Context, dir string, patterns []string) (string, error) {
	if root, err := cache.Root(); err != nil || fileset.Within(root, dir) {
		return dir, err
	}
	p, _, err := Read(dir, patterns)
	if err != nil {
		return "", err
	}
	return p.Cached(ctx)
}

func (p *Pack) write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, f := range p.files {
		_ = root.Remove(name) // A file that is there would keep its mode.
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, f.content, f.mode())); err != nil {
			return err
		}
	}
	return nil
}

// receiptName is the file in which Install notes what it wrote.
const receiptName = ".bout-game.json"

type receipt struct {
	Format int    `json:"format"`
	Hash   string `json:"hash"`
	// Files holds the SHA-256 of each.
	Files map[string]string `json:"files"`
}

// readReceipt returns an empty one for a folder that has none that can be read.
func readReceipt(dir string) (r receipt) {
	if data, err := os.ReadFile(filepath.Join(dir, receiptName)); err != nil || json.Unmarshal(data, &r) != nil || r.Format != 1 {
		return receipt{}
	}
	maps.DeleteFunc(r.Files, func(name, _ string) bool { return !isPlainName(name) })
	return r
}

// Installed returns the hash of the pack that was last installed in a folder, or "".
func Installed(dir string) string { return readReceipt(dir).Hash }

// Install writes the files into a folder that is new, is empty, or has an earlier Install, which they replace.
// It leaves the user's own files there alone, and refuses before it would lose one or an edit.
func (p *Pack) Install(dir string) error {
	earlier := readReceipt(dir)
	if entries, _ := os.ReadDir(dir); earlier.Hash == "" && len(entries) > 0 {
		return fmt.Errorf("%s is not empty, and is no earlier download of a game; name another folder", dir)
	}
	for _, name := range slices.AppendSeq(p.Names(), maps.Keys(earlier.Files)) {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if sum := sumOf(content); !errors.Is(err, fs.ErrNotExist) && (err != nil || sum != earlier.Files[name] && sum != p.files[name].sum) {
			return fmt.Errorf("%s has changes of yours, which would be lost; move it away, or name another folder", filepath.Join(dir, name))
		}
	}
	next := receipt{Format: 1, Hash: p.Hash(), Files: map[string]string{}}
	for name, f := range p.files {
		next.Files[name] = f.sum
	}
	for name := range earlier.Files {
		if next.Files[name] == "" {
			if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	data, _ := json.Marshal(next) // It holds only strings.
	if err := p.write(dir); err != nil {
		return fileio.UnwritableFolder(err)
	}
	return os.WriteFile(filepath.Join(dir, receiptName), data, 0o644)
}
