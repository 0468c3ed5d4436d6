package backup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/match/replay"
)

// inventory sorts the files that a database names. Files go by their names within the data folder.
type inventory struct {
	sound, damaged []string
	// absentReplays are missing or damaged.
	absentReplays []store.Replay
	// losses has a line for each version or match whose file should be sound and is not.
	losses []string
}

// verify checks every copy of the game, every pushed file, and the finals' replays, or with allReplays all of them.
func verify(ctx context.Context, db *store.Store, dir *datadir.Dir, allReplays bool) (*inventory, error) {
	var versions []store.StoredVersion
	var replays []store.Replay
	var games []store.GameFolder
	err := db.Read(ctx, func(tx *store.Tx) error {
		versions, replays, games = tx.StoredVersions(), tx.Replays(allReplays), tx.ReadState().GameFolders
		return nil
	})
	found, byHash := new(inventory), map[string]error{}
	for _, game := range games {
		_, fault := dir.ReadGame(game.Hash)
		if found.add(datadir.GameFile(game.Hash), fault); fault != nil {
			found.losses = append(found.losses, fmt.Sprintf("version %d of the game: %s %s", game.Version, datadir.GameFile(game.Hash), describe(fault)))
		}
	}
	for i := 0; i < len(versions) && err == nil; i, err = i+1, ctx.Err() {
		v, name := versions[i], datadir.BotFile(versions[i].Hash)
		fault, checked := byHash[v.Hash]
		if !checked {
			fault = checkBot(dir.Path(name), v.Hash)
			byHash[v.Hash] = fault
			found.add(name, fault)
		}
		if fault != nil {
			found.losses = append(found.losses, fmt.Sprintf("team %s, version %d: %s %s", v.Team, v.Number, name, describe(fault)))
		}
	}
	for i := 0; i < len(replays) && err == nil; i, err = i+1, ctx.Err() {
		r, name := replays[i], datadir.ReplayFile(replays[i].Match)
		fault := checkReplay(dir.Path(name), r)
		if found.add(name, fault); fault != nil {
			found.absentReplays = append(found.absentReplays, r)
		}
		// The others may be pruned meanwhile, or left out of a backup.
		if fault != nil && (r.Final || !errors.Is(fault, fs.ErrNotExist)) {
			found.losses = append(found.losses, fmt.Sprintf("the replay of match %d: %s %s", r.Match, name, describe(fault)))
		}
	}
	return found, err
}

func (v *inventory) add(name string, fault error) {
	if fault == nil {
		v.sound = append(v.sound, name)
	} else if !errors.Is(fault, fs.ErrNotExist) {
		v.damaged = append(v.damaged, name)
	}
}

var errDamaged = errors.New("is damaged")

func describe(fault error) string {
	switch cause, onPath := errors.AsType[*fs.PathError](fault); {
	case errors.Is(fault, fs.ErrNotExist):
		return "is missing"
	case onPath:
		return "cannot be read: " + cause.Err.Error()
	}
	return errDamaged.Error()
}

func checkBot(path, hash string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err = io.Copy(sum, file); err == nil && hex.EncodeToString(sum.Sum(nil)) != hash {
		return errDamaged
	}
	return err
}

// checkReplay reads a finals' replay to its checksum. Of the others, which may be gigabytes, it checks the size.
func checkReplay(path string, r store.Replay) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case !r.Final && info.Size() != r.Bytes:
		return errDamaged
	case !r.Final:
		return nil
	}
	reader, err := replay.Open(path)
	if err != nil {
		return err
	}
	defer reader.Close()
	return reader.Check()
}
