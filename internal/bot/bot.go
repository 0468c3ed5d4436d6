// Package bot goes from a bot argument to something that can play: it finds what the argument names,
// works out how to build and start it, and builds it in a cache.
package bot

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/cache"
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

	recipe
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
	// Entry keeps its files in the cache until it is closed. It is nil if it has none there.
	Entry *cache.Entry
}

// Build makes a source ready to play. A bot that needs no build, and is neither frozen nor confined, runs
// where it is; any other is built and run in a copy in the cache. Notes on slow work go to progress.
func (s *Source) Build(ctx context.Context, progress io.Writer) (*Bot, error) {
	b := &Bot{Name: s.Name, House: s.House, URL: s.URL, Legacy: s.Legacy}
	if !s.hasFiles() {
		return b, nil
	}
	if err := s.prepare(ctx, b, progress); err != nil {
		b.Entry.Close()
		return nil, s.blame(err)
	}
	return b, nil
}

func (s *Source) hasFiles() bool { return s.House == "" && s.URL == "" }

func (s *Source) blame(err error) error { return fmt.Errorf("bot %s: %w", s.Name, err) }

func (s *Source) namedByFile() bool { return s.form == loneFile }

func (s *Source) prepare(ctx context.Context, b *Bot, progress io.Writer) (err error) {
	if err := s.checkSandbox(); err != nil {
		return err
	}
	var files *fileset.Set
	if s.needsCopy() {
		if s, files, err = s.withFiles(false); err != nil {
			return err
		}
	}
	built, err := s.build(ctx, files, progress)
	if err != nil {
		return err
	}
	b.Entry = built.Entry
	runIn := built.Dir
	if s.form == commandLine && files != nil {
		built.Run = placeCopies(built.Run, built.Dir)
		if s.policy == nil {
			runIn = ""
		}
	}
	command, err := s.command(ctx, built.Run, runIn)
	if err != nil {
		return err
	}
	command.Env = append(command.Env, built.Env...)
	b.Command = s.confine(command, sandbox.Policy.ForMatch, files, built.Dir)
	return nil
}

func (s *Source) needsCopy() bool {
	return s.policy != nil || s.fixed != nil || s.unpacked || len(s.Launch.Build) > 0 || s.language != nil && s.language.Compiled ||
		needsRepair(s.Launch.Run, s.Dir)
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
