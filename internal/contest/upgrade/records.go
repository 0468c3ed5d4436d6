package upgrade

import (
	"context"
	"errors"
	"io/fs"

	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/match/replay"
)

// measureBots gives the versions of the first release their unpacked sizes.
func (f *Folder) measureBots(ctx context.Context) error {
	hashes, err := store.Get(ctx, f.DB, func(tx *store.Tx) ([]string, error) { return tx.StoredHashes(), nil })
	if err != nil {
		return err
	}
	sizes := map[string]int64{}
	for _, hash := range hashes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if sizes[hash], err = datadir.UnpackedSize(f.Dir.Path(datadir.BotFile(hash))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return f.DB.Write(ctx, func(tx *store.Tx) error {
		for hash, size := range sizes {
			tx.SetUnpackedBytes(hash, size)
		}
		return nil
	})
}

// identifyEpochs finds the terms of past epochs, which the first release kept only in their replays.
func (f *Folder) identifyEpochs(ctx context.Context) error {
	return f.DB.Write(ctx, func(tx *store.Tx) error {
		for _, r := range tx.ReplaysOfUnknownEpochs() {
			if terms, found := termsOf(f.Dir.Path(datadir.ReplayFile(r.Match))); found {
				tx.AddEpoch(r.Epoch, terms)
			}
		}
		return nil
	})
}

func termsOf(replayPath string) (hash string, found bool) {
	reader, err := replay.Open(replayPath)
	if err != nil {
		return "", false
	}
	defer reader.Close()
	start, err := reader.Next()
	if err != nil || start.Setup == nil {
		return "", false
	}
	return store.HashTerms(start.Setup.GameVersion, len(start.Setup.Players), start.Setup.Rules), true
}
