// Package bot goes from a bot argument to something that can play: it finds what the argument names,
// works out how to build and start it, and builds it in a cache.
package bot

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/player"
	"github.com/bout-arena/bout/internal/sandbox"
)

// Source is what a bot argument names, before any building.
type Source struct {
	Name string
	// House is the name of a house bot. If it is set, the fields below are not.
	House string
	// Legacy means that the bot speaks the original contest's protocol.
	Legacy bool
	// Dir is the bot's folder, absolute. It is empty for a command, which runs where bout does.
	Dir    string
	Launch game.Launch

	// named is true if the user gave the name on the command line.
	named bool
	// remedy says where to change the commands, if there is such a place.
	remedy string
}

// Bot is ready to play any number of matches, also at the same time.
type Bot struct {
	Name    string
	House   string
	Legacy  bool
	Command sandbox.Command
}

// Build makes a source ready to play. A bot with no build commands runs where it is; any other is
// built and run in the cache. Notes on slow work go to progress.
func (s *Source) Build(ctx context.Context, progress io.Writer) (*Bot, error) {
	b := &Bot{Name: s.Name, House: s.House, Legacy: s.Legacy}
	if s.House != "" {
		return b, nil
	}
	var err error
	dir := s.Dir
	if len(s.Launch.Build) > 0 {
		dir, err = s.buildCached(ctx, progress)
	}
	if err == nil {
		b.Command, err = s.command(ctx, s.Launch.Run, dir)
	}
	if err != nil {
		return nil, fmt.Errorf("bot %s: %w", s.Name, err)
	}
	return b, nil
}

// command resolves the program that argv names, as seen from dir.
func (s *Source) command(ctx context.Context, argv []string, dir string) (sandbox.Command, error) {
	path, err := findProgram(ctx, argv[0], dir)
	if err != nil {
		return sandbox.Command{}, programError(argv[0], err, s.remedy)
	}
	return sandbox.Command{Argv: slices.Concat([]string{path}, argv[1:]), Dir: dir}, nil
}

// Player returns a player for one match. pool may be nil.
func (b *Bot) Player(pool *player.Pool) match.Player {
	switch {
	case b.House != "":
		return player.House(b.House)
	case b.Legacy:
		return player.Legacy(b.Command)
	}
	return player.Process(b.Command, pool)
}

func folderName(dir string) string { return cleanName(filepath.Base(dir)) }
