package upgrade

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/archive"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/fileio"
)

// manifests are the files of a pushed bot that the first release read as text, in lower case.
var manifests = []string{"bout.toml", "bout.toml.txt", "mm.json", "cargo.toml", "package.json", ".gitignore"}

// convertedManifest returns the new text of a bot's file, if it is a manifest that needs one.
func convertedManifest(name string, content io.Reader) (text []byte, changed bool) {
	if !slices.Contains(manifests, strings.ToLower(path.Base(name))) || strings.Contains("/"+name, "/node_modules/") {
		return nil, false
	}
	// UTF-16 takes up to twice the bytes of the largest text that is read.
	const maxBytes = 2 * fileio.MaxTextSize
	data, err := io.ReadAll(io.LimitReader(content, maxBytes+1))
	if err != nil || len(data) > maxBytes {
		return nil, false
	}
	return toUTF8(data)
}

func convertBots(ctx context.Context, dir *datadir.Dir, db *store.Store) error {
	hashes, err := store.Get(ctx, db, func(tx *store.Tx) ([]string, error) { return tx.StoredHashes(), nil })
	if err != nil {
		return err
	}
	if err := dir.Prepare(); err != nil {
		return err
	}
	for _, hash := range hashes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := convertBot(ctx, dir, db, hash); err != nil {
			return fmt.Errorf("convert the text files in %s to UTF-8: %w", dir.Path(datadir.BotFile(hash)), err)
		}
	}
	return nil
}

// convertBot gives the versions that have this file a new one, if its manifests need converting.
func convertBot(ctx context.Context, dir *datadir.Dir, db *store.Store, hash string) error {
	original := dir.Path(datadir.BotFile(hash))
	unpacked := filepath.Join(dir.Scratch(), hash)
	defer os.RemoveAll(unpacked)
	if needed, err := unpackIfNeeded(original, unpacked); err != nil || !needed {
		return err
	}
	if err := convertManifests(unpacked); err != nil {
		return err
	}
	sum := sha256.New()
	staged, err := dir.Stage(func(w io.Writer) error { return pack(io.MultiWriter(w, sum), unpacked) })
	if err != nil {
		return err
	}
	info, err := os.Stat(staged)
	if err != nil {
		return err
	}
	newHash := hex.EncodeToString(sum.Sum(nil))
	err = db.Write(ctx, func(tx *store.Tx) error {
		tx.ReplaceBotFile(hash, newHash, info.Size())
		tx.Audit("convert-to-utf-8", "", fmt.Sprintf("the pushed file %s became %s", hash, newHash))
		return dir.Place(staged, datadir.BotFile(newHash))
	})
	if err != nil {
		return err
	}
	return os.Rename(original, original+originalSuffix)
}

// unpackIfNeeded leaves alone a file that is missing or is not a sound archive: it did not play before either.
func unpackIfNeeded(packed, into string) (needed bool, err error) {
	file, err := os.Open(packed)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	err = archive.Scan(file, info.Size(), func(name string, content io.Reader) {
		_, changed := convertedManifest(name, content)
		needed = needed || changed
	})
	if err == nil && needed {
		err = archive.Unpack(file, info.Size(), into)
	}
	if fileio.IsPathError(err) {
		return false, err
	}
	return needed && err == nil, nil
}

func convertManifests(dir string) error {
	files := os.DirFS(dir)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		text, changed := convertedManifest(name, file)
		if err := file.Close(); err != nil || !changed {
			return err
		}
		return os.WriteFile(filepath.Join(dir, filepath.FromSlash(name)), text, 0o644)
	})
}

func pack(w io.Writer, dir string) error {
	compressed := gzip.NewWriter(w)
	files := tar.NewWriter(compressed)
	return errors.Join(files.AddFS(os.DirFS(dir)), files.Close(), compressed.Close())
}
