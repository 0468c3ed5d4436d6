// Package bot goes from a bot argument to something that can play: it finds what the argument names,
// works out how to build and start it, and builds it in a cache.
package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync/atomic"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/plain"
)

// form says which files make up a bot.
type form int

const (
	// wholeFolder is all of Dir.
	wholeFolder form = iota
	// namedFile is the folder of a file that the user named, started from that file.
	namedFile
	// commandLine is the folders of the files that a command names.
	commandLine
	// packedCommand is such a command from an archive. It runs among its files.
	packedCommand
)

// Source is what a bot argument names, before any building.
type Source struct {
	Name string
	// House is the name of a house bot, and URL the address of an HTTP bot. Neither has files.
	House, URL string
	// Human is true of a person, which only ResolveSeats gives. There is nothing to build.
	Human bool
	// Legacy means that the bot speaks the original contest's protocol.
	Legacy bool
	// Dir is the bot's folder, absolute. It is empty for a command that is not frozen.
	Dir string
	// Launch holds the bot's own commands. Those of its language follow, if it has one.
	Launch game.Launch
	// Hash is set by Freeze. It covers the bot's content, commands and protocol, but not its name or place.
	Hash string

	parameters
	recipe
	listing
	frozenState
	// game may be nil.
	game     *engine.Game
	form     form
	language *language.Language
	// main is the file that starts the bot, within Dir, if that is known.
	main string
	// manifest is the name of its bout.toml, as it is spelt there, if it has one.
	manifest string
	// include holds the patterns of its manifest, relative to Dir.
	include []string
	// linkedOut is the argument, if that is a link to a file in another folder.
	linkedOut   string
	destination destination
	// pinned, if set, is the record of the bot from the start of a resumed run. Only the files in it are taken.
	pinned *Record
	// detected means that Launch follows from the files, and may name things on this machine.
	detected bool
	// origin is the user's own folder, where installed packages stay. An untrusted bot has none.
	origin    string
	untrusted bool
	// policy is nil for a bot that is not confined.
	policy *sandbox.Policy
	// unpacked means that Dir is the cache's copy of an archive, which must stay as it is.
	unpacked bool
	// committed means that Dir is in the cache's copy of a git revision, which must too.
	committed bool
	// archive is the lease on that copy.
	archive *cache.Entry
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

	source *Source
	// run is the command as its author would know it.
	run []string
	// top is the folder that each seat gets a copy of. It is "" if the bot runs in place, or in a sandbox.
	top      string
	progress io.Writer
	// writes is set once the bot has changed a copy.
	writes atomic.Bool
}

// Build makes a source ready to play. A bot that needs no build, and is neither frozen nor confined, runs
// where it is; any other is built in a copy in the cache. Notes go to progress, also while the bot plays.
func (s *Source) Build(ctx context.Context, progress io.Writer) (*Bot, error) {
	b := &Bot{Name: s.Name, House: s.House, URL: s.URL, Legacy: s.Legacy, progress: progress}
	if !s.hasFiles() {
		return b, nil
	}
	err := s.checkSandbox()
	if err == nil {
		b.source, err = s.forPlay(ctx, progress)
	}
	if err != nil {
		return nil, s.wrapError(err)
	}
	if err := b.prepare(ctx); err != nil {
		b.Entry.Close()
		return nil, s.wrapError(b.source.explain(err))
	}
	return b, nil
}

// Close deletes the unpacked files of an archive, which a bot that is frozen or built no longer needs.
func (s *Source) Close() { s.archive.Discard() }

func (s *Source) hasFiles() bool { return s.House == "" && s.URL == "" }

func (s *Source) wrapError(err error) error { return fmt.Errorf("bot %s: %w", s.Name, err) }

func (s *Source) namedByFile() bool { return s.form == namedFile }

// forPlay returns the bot with its files listed, unless it runs in place.
func (s *Source) forPlay(ctx context.Context, progress io.Writer) (*Source, error) {
	_, run := cutAssignments(s.Launch.Run)
	inPlace := s.files == nil && !s.contained() && !s.committed && !s.isBuilt() && !needsRepair(run, s.Dir)
	if inPlace && s.form == wholeFolder {
		return s, nil
	}
	listed, err := s.listed(ctx)
	switch {
	case inPlace && (errors.Is(err, fileset.ErrTooLarge) || err == nil && !listed.partial):
		return s, nil
	case err == nil && s.files == nil:
		for _, note := range listed.notes {
			fmt.Fprintln(progress, "note:", plain.Line(note))
		}
	}
	return listed, err
}

func (b *Bot) prepare(ctx context.Context) error {
	s := b.source
	built, err := s.build(ctx, s.files, b.progress)
	if err != nil {
		return err
	}
	b.Entry, b.run = built.Entry, built.Run
	argv, runIn := built.Run, built.Dir
	if s.form == commandLine && s.files != nil {
		argv, runIn = s.placeCommand(argv, runIn)
	}
	command, err := s.command(ctx, argv, runIn)
	if err != nil {
		return err
	}
	command.Env = append(command.Env, built.Env...)
	b.Command = s.confine(command, sandbox.Policy.ForMatch, s.files, built.Dir)
	if err := s.offerGame(ctx, &b.Command); err != nil {
		return err
	}
	if s.policy == nil && b.Entry != nil && (s.inCopy || len(s.files.Names()) > 0) {
		b.top = b.Entry.Dir
	}
	return nil
}

func folderName(dir string) string { return cleanName(filepath.Base(dir)) }
