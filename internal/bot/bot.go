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
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/sandbox"
)

// form says which files make up a bot.
type form int

const (
	// wholeFolder is all of Dir.
	wholeFolder form = iota
	// loneFile is main, with what it uses.
	loneFile
	// commandLine is the files that a command names. It runs where bout does.
	commandLine
	// packedCommand is such a command from an archive. It runs among its files.
	packedCommand
)

// Source is what a bot argument names, before any building.
type Source struct {
	Name string
	// House is the name of a house bot, and URL the address of an HTTP bot. Neither has files.
	House, URL string
	// Legacy means that the bot speaks the original contest's protocol.
	Legacy bool
	// Dir is the bot's folder, absolute. It is empty for a command that is not frozen.
	Dir string
	// Launch holds the bot's own commands. Those of its language follow, if it has one.
	Launch game.Launch
	// Hash is set by Freeze. It covers the bot's content, commands and protocol, but not its name or place.
	Hash string

	form     form
	language *language.Language
	// main is the file that starts the bot, within Dir, if that is known.
	main string
	// manifest is the name of its bout.toml, as it is spelt there, if it has one.
	manifest string
	// detected means that Launch follows from the files, and may name things on this machine.
	detected bool
	// origin is the user's own folder, where installed packages stay. An untrusted bot has none.
	origin    string
	untrusted bool
	// policy is nil for a bot that is not confined.
	policy *sandbox.Policy
	// unpacked means that Dir is the cache's copy of an archive, which must stay as it is.
	unpacked bool
	// fixed lists the files around Dir, for a bot that is frozen or was packed.
	fixed *fileset.Set
	// named is true if the user gave the name on the command line.
	named bool
	// remedy says where to change the commands, if there is such a place.
	remedy string
}

// Bot is ready to play any number of matches, also at the same time.
type Bot struct {
	Name       string
	House, URL string
	Legacy     bool
	Command    sandbox.Command
}

// Build makes a source ready to play. A bot that needs no build, and is neither frozen nor confined, runs
// where it is; any other is built and run in a copy in the cache. Notes on slow work go to progress.
func (s *Source) Build(ctx context.Context, progress io.Writer) (*Bot, error) {
	b := &Bot{Name: s.Name, House: s.House, URL: s.URL, Legacy: s.Legacy}
	if !s.hasFiles() {
		return b, nil
	}
	var err error
	if b.Command, err = s.prepare(ctx, progress); err != nil {
		return nil, s.blame(err)
	}
	return b, nil
}

func (s *Source) hasFiles() bool { return s.House == "" && s.URL == "" }

func (s *Source) blame(err error) error { return fmt.Errorf("bot %s: %w", s.Name, err) }

func (s *Source) prepare(ctx context.Context, progress io.Writer) (sandbox.Command, error) {
	if err := s.checkSandbox(); err != nil {
		return sandbox.Command{}, err
	}
	if !s.needsCopy() {
		return s.command(ctx, s.launch(nil).Run, s.Dir)
	}
	s, files, err := s.withFiles(false)
	if err != nil {
		return sandbox.Command{}, err
	}
	launch := s.launch(files)
	dir, err := s.buildCached(ctx, files, launch.Build, progress)
	if err != nil {
		return sandbox.Command{}, err
	}
	if launch.Run[0] == madeProgram {
		if launch.Run, err = findMade(files, dir, launch.Build[len(launch.Build)-1]); err != nil {
			return sandbox.Command{}, err
		}
	}
	runIn := dir
	if s.form == commandLine {
		launch.Run = placeCopies(launch.Run, dir)
		if s.policy == nil {
			runIn = ""
		}
	}
	command, err := s.command(ctx, launch.Run, runIn)
	if err != nil {
		return sandbox.Command{}, err
	}
	return s.confine(command, sandbox.Policy.ForMatch, files, dir), nil
}

func (s *Source) needsCopy() bool {
	return s.policy != nil || s.fixed != nil || s.unpacked || len(s.Launch.Build) > 0 || s.language != nil && s.language.Compiled ||
		needsRepair(s.Launch.Run, s.Dir)
}

// launch returns all the bot's commands. files may be nil if its language is not compiled.
func (s *Source) launch(files *fileset.Set) game.Launch {
	if s.language == nil {
		return s.Launch
	}
	launch := s.language.Launch(files, s.main)
	launch.Build = slices.Concat(s.Launch.Build, launch.Build)
	return launch
}

// Programs lists what the bot's commands start, those of its language included.
func (s *Source) Programs() (programs []string) {
	launch := s.launch(fileset.New(s.Dir))
	for _, argv := range slices.Concat(launch.Build, [][]string{launch.Run}) {
		if len(argv) > 0 {
			programs = append(programs, argv[0])
		}
	}
	return programs
}

// Player returns a player for one match. pool may be nil.
func (b *Bot) Player(pool *player.Pool) match.Player {
	switch {
	case b.House != "":
		return player.House(b.House)
	case b.URL != "":
		return player.HTTP(b.URL)
	case b.Legacy:
		return player.Legacy(b.Command)
	}
	return player.Process(b.Command, pool)
}

func folderName(dir string) string { return cleanName(filepath.Base(dir)) }
