package bot

import (
	"context"
	"errors"
	"path"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/text/program"
)

var errNoFiles = errors.New("it has no files to pack; give a folder, a source file or an archive")

// File is one that a push sends.
type File struct {
	// Name is relative to the bot's folder, with slashes.
	Name string `json:"name"`
	Size int64  `json:"size"`
}

// ForPush returns the bot with the files that Pack will write: what the user named, less what .gitignore names.
func (s *Source) ForPush(ctx context.Context) (*Source, error) {
	switch {
	case s.House != "":
		return nil, ArgumentError{errors.New("a house bot cannot be pushed, since an entry is your own code; give your bot's folder, or start one with " + program.Command("new"))}
	case s.URL != "":
		return nil, ArgumentError{errors.New("a URL cannot be pushed, since the contest runs bots itself, with no network; give your bot's folder")}
	}
	unlisted := *s
	unlisted.destination = contest
	pushed, err := unlisted.listed(ctx)
	switch {
	case err != nil:
		return nil, s.wrapError(err)
	case len(pushed.files.Names()) == 0:
		return nil, s.wrapError(errNoFiles)
	case s.files == nil && !s.unpacked:
		pushed.noteUnsentInputs(ctx)
	}
	return pushed, nil
}

// noteUnsentInputs names what the build uses here and will lack on the server.
func (s *Source) noteUnsentInputs(ctx context.Context) {
	used := s.files.At(s.files.Dir)
	used.Contained = false
	if s.addBuildInputs(ctx, used) != nil {
		return // The server's build will say what is wrong.
	}
	var places []string
	for _, name := range used.Names() {
		if !s.files.Has(name) && path.Dir(name) != "." {
			s.files.Omit(name, fileset.Outside)
			places = append(places, name)
		}
	}
	if len(places) > 0 {
		s.note("its build uses %s, which you have not named and so will not be sent; %s", language.JoinNames(places), s.remedyForOutside())
	}
}

// Files lists those of a bot that is frozen, or ready to be pushed.
func (s *Source) Files() (files []File) {
	for _, name := range s.files.Names() {
		files = append(files, File{name, s.files.Size(name)})
	}
	return files
}

// Ignored names what .gitignore keeps back from a bot that is ready to be pushed, or is "".
func (s *Source) Ignored() string {
	if names := s.files.OmittedFor(fileset.Ignored); len(names) > 0 {
		return language.JoinNames(mentionedFirst(names, ""))
	}
	return ""
}
