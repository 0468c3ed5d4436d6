package bot

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/sandbox"
)

// LocalReferee runs a game's referee unconfined, and finds its program as it does that of the user's own bot.
func LocalReferee(ctx context.Context, log io.Writer) referee.Options {
	return referee.Options{Log: log, Command: func(argv []string, dir, origin string) (sandbox.Command, error) {
		return (&Source{origin: origin}).command(ctx, argv, dir)
	}}
}

// FrozenGame is a copy of a game's folder.
type FrozenGame struct {
	// Code holds a sum, by name, of each file that can decide a match.
	Code map[string]string
	// Entry keeps the copy in the cache until it is closed.
	Entry *cache.Entry
}

// FreezeGame has a folder's referees run in a copy, made as a bot's is, which no edit reaches. It must come
// before the first of them starts. The files and folders in leaveOut are no part of it.
func FreezeGame(ctx context.Context, g *engine.Game, leaveOut ...string) (*FrozenGame, error) {
	s := &Source{Name: g.Name, Dir: g.Dir, origin: g.Dir, Launch: game.Launch{Run: g.Referee}}
	// What is hidden does not ship, but may be needed here, as a virtual environment is.
	others := slices.DeleteFunc(gamepack.Strays(g.Dir), func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") })
	s.files, s.listedIn = fileset.New(g.Dir), g.Dir
	s.files.Skip = append(s.skippedPaths(append(others, leaveOut...)), ownOutput()...)
	var sums []fileset.Sum
	var copied built
	err := s.addOwnFolder()
	if err == nil {
		sums, err = s.files.Sums()
	}
	if err == nil {
		copied, err = s.build(ctx, s.files, io.Discard)
	}
	if errors.Is(err, fileset.ErrTooLarge) {
		err = fmt.Errorf("it has more than %d files or %d MiB; name what the game does not need in .gitignore", fileset.MaxFiles, fileset.MaxBytes>>20)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot copy the game in %s: %w", g.Dir, err)
	}
	frozen := &FrozenGame{Code: map[string]string{}, Entry: copied.Entry}
	for _, sum := range sums {
		if gamepack.IsCode(sum.Name) {
			frozen.Code[sum.Name] = hex.EncodeToString(sum.Content[:sumBytes])
		}
	}
	g.RunDir = copied.Dir
	return frozen, nil
}
