package gamefolder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match/conformance"
	"github.com/bout-arena/bout/internal/match/replay"
)

const (
	// checkedReplays is how many of the latest a compatible change has to play again.
	checkedReplays = 100
	// checkedSteps is how far each match goes that tries a new copy.
	checkedSteps = 2000
)

func (s *Service) openSource(ctx context.Context) error {
	// Read where it lies, a mistake in game.toml is blamed on the organiser's file and not on a copy.
	source, err := config.OpenGame(s.c.Source, referee.Options{})
	if err != nil {
		return err
	}
	if fileset.Within(s.c.Dir.Root, s.c.Source) && fileset.Within(s.c.Source, s.c.Dir.Root) {
		return errors.New("the game's folder goes to every team, so it cannot be the data folder too; name another with --data")
	}
	pack, leftOut, err := readPack(source, s.c.Dir.Root, s.c.SettingsPath)
	if err != nil {
		return err
	}
	s.current = store.GameFolder{Hash: pack.Hash(), Code: pack.Code().Hash()}
	s.packs[s.current.Hash] = pack
	if s.game, err = s.start(ctx, s.current); err == nil {
		err = s.game.CheckPresets()
	}
	if err == nil && !slices.ContainsFunc(s.c.Kept, func(kept store.GameFolder) bool { return kept.Code == s.current.Code }) {
		s.c.Log.Info("playing each preset with the files that would be shipped")
		err = conformance.CheckCopy(s.game, checkedSteps)
	}
	if err != nil {
		return fmt.Errorf("the game in %s does not work as it would be shipped: %w", s.c.Source, withLeftOut(err, leftOut))
	}
	s.current.Version = s.game.Version
	if len(s.c.Kept) == 0 || s.c.Kept[len(s.c.Kept)-1] != s.current {
		s.c.Log.Info("copying the game; teams get these files, but for the finals' own maps", "files", outline(pack.Names()), "leftOut", outline(leftOut))
	}
	return nil
}

// Record makes the open copy the contest's, unless it would play differently under a version that has
// played. It belongs in the transaction that starts the contest, and accepts nil.
func (s *Service) Record(ctx context.Context, tx *store.Tx) error {
	if s == nil || s.c.Source == "" {
		return nil
	}
	state := tx.ReadState()
	if state.Game != "" && len(state.GameFolders) == 0 {
		return fmt.Errorf("%s holds a contest of the built-in game %s; a game in a folder needs another data folder", s.c.Dir.Root, state.Game)
	}
	if earlier, err := s.find(s.current.Version); err == nil && earlier.Code != s.current.Code && tx.HasPlayed(earlier.Version) {
		if err := s.checkChange(ctx, tx, earlier); err != nil {
			return err
		}
	}
	if err := s.save(); err != nil {
		return fmt.Errorf("keep a copy of the game: %w", err)
	}
	if n := len(state.GameFolders); n == 0 || state.GameFolders[n-1] != s.current {
		tx.Audit("change-game", "", fmt.Sprintf("version %d, from %s, kept as %s", s.current.Version, s.c.Source, datadir.GameFile(s.current.Hash)))
	}
	state.GameFolders = append(slices.DeleteFunc(state.GameFolders, func(kept store.GameFolder) bool {
		// A draft goes, or teams could still download what the organiser has since taken out.
		isDraft := kept != s.current && !tx.HasPlayed(kept.Version) && (kept.Version == s.current.Version || !isPlanned(state, kept.Version))
		if isDraft {
			tx.OnCommit(func() { s.c.Dir.Remove(datadir.GameFile(kept.Hash)) })
		}
		return isDraft || kept == s.current
	}), s.current)
	s.c.Kept = state.GameFolders
	tx.SaveState(state)
	return nil
}

// isPlanned reports whether a tournament has begun under a version.
func isPlanned(state *store.State, version int) bool {
	return slices.ContainsFunc(state.Tournaments, func(f *store.Finals) bool {
		return slices.ContainsFunc(f.Stages, func(stage store.Stage) bool { return stage.Terms.GameVersion == version })
	})
}

func (s *Service) save() error {
	if _, err := s.c.Dir.ReadGame(s.current.Hash); err == nil {
		return nil
	}
	path := s.c.Dir.Path(datadir.GameFile(s.current.Hash))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return fileio.WritePrivate(path, s.packs[s.current.Hash].Zip)
}

// checkChange refuses other code under the same version, unless the organiser and the replays agree that it plays the same.
func (s *Service) checkChange(ctx context.Context, tx *store.Tx, earlier store.GameFolder) error {
	remedy := fmt.Sprintf("raise version in game.toml to %d, which starts the ratings afresh", s.lastVersion()+1)
	if !s.c.Compatible {
		changed := "its code"
		if old, err := s.c.Dir.ReadGame(earlier.Hash); err == nil {
			changed = listNames(s.packs[s.current.Hash].Code().Differences(old.Code()))
		}
		return fmt.Errorf("%s is not the version %d of %s that this contest has played; changed: %s\n"+
			"if matches would go differently, %s\nif they would not, as after a fix for a crash, start once with --compatible\nto go on with the contest's own copy, leave out --game",
			s.c.Source, earlier.Version, s.game.Name, changed, remedy)
	}
	matches := tx.LatestReplays(earlier.Version, checkedReplays)
	s.c.Log.Info("playing the latest replays again with the changed game", "count", len(matches))
	for _, m := range matches {
		if err := s.verify(ctx, s.c.Dir.Path(datadir.ReplayFile(m.ID))); err != nil {
			return fmt.Errorf("%s is not compatible with match %d: %w\n%s", s.c.Source, m.ID, err, remedy)
		}
	}
	tx.Audit("accept-compatible-game", "", fmt.Sprintf("the code of version %d changed, and %d replays still verify", earlier.Version, len(matches)))
	return nil
}

func (s *Service) lastVersion() (last int) {
	for _, kept := range s.c.Kept {
		last = max(last, kept.Version)
	}
	return last
}

func (s *Service) verify(ctx context.Context, path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil // It says nothing of the game.
	}
	reader, err := replay.Open(path)
	if err != nil {
		return err
	}
	defer reader.Close()
	return reader.Verify(ctx, engine.Games{s.game})
}
