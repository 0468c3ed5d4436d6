package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/bot/workspace"
	"github.com/bout-arena/bout/internal/fileio"
)

// destination is where a bot's files go, apart from a sandbox.
type destination int

const (
	thisMachine destination = iota
	// workers get the files of a bot in `compare --server`.
	workers
	// contest gets those of a push, less what .gitignore names.
	contest
)

// listing is the set of files that make up a bot.
type listing struct {
	// files is nil until they are listed.
	files *fileset.Set
	// listedIn is the folder that they were listed around, which differs from Dir once the bot is frozen.
	listedIn string
	// partial means that the bot lacks some of its folder, and so must not be played there.
	partial bool
	// notes tell the user, before the bot plays or is sent, what it lacks.
	notes []string
	// args holds the indexes of the command's words that name files, and alone those of them whose folder
	// is not taken. For a bot that is a named file, the index is 0.
	args, alone []int
	// inCopy means that a command runs in the copy of the user's working folder.
	inCopy bool
}

// contained reports whether the bot may hold only what the user named.
func (s *Source) contained() bool {
	return s.policy != nil || s.destination != thisMachine || s.unpacked
}

// listed returns the bot with its files listed, less the files and folders in leaveOut.
func (s *Source) listed(ctx context.Context, leaveOut ...string) (_ *Source, err error) {
	if s.files != nil {
		if s.policy != nil && !s.files.Contained {
			return nil, errors.New("it was frozen for play outside a sandbox, with files that must not enter one")
		}
		return s, nil
	}
	l := *s
	options := fileset.Options{Contained: s.contained(), Skip: s.skippedPaths(leaveOut)}
	if s.form == commandLine {
		err = l.listCommand(options)
	} else {
		l.files = fileset.New(s.Dir)
		l.files.Options = options
		if s.form == namedFile {
			err = l.addNamed(0, s.main)
		} else {
			err = l.addOwnFolder()
		}
	}
	if err != nil {
		return nil, err
	}
	l.listedIn = l.files.Dir
	if s.compiles() {
		l.files.RemoveOutput(func(name string) bool { return s.isStaleOutput(l.files, name) })
	}
	if err = l.addIncluded(); err != nil {
		return nil, err
	}
	if err = l.addSiblings(); err != nil {
		return nil, err
	}
	if s.contained() {
		err = l.addPackages()
	} else {
		err = l.addBuildInputs(ctx, l.files)
	}
	if links := l.files.OmittedFor(fileset.LinksOut); len(links) > 0 {
		l.note("links that lead out of its folder are left out: %s; %s", language.JoinNames(links), s.remedyForOutside())
	}
	return &l, err
}

func (s *Source) note(format string, args ...any) {
	if text := "bot " + s.Name + ": " + fmt.Sprintf(format, args...); !slices.Contains(s.notes, text) {
		s.notes = append(slices.Clip(s.notes), text)
	}
}

// Notes says what a bot that is frozen, or ready to be pushed, lacks of the files around it.
func (s *Source) Notes() []string { return s.notes }

// skippedPaths returns what bout itself writes, which may lie in a bot's folder.
func (s *Source) skippedPaths(leaveOut []string) (skip []fs.FileInfo) {
	builds, _ := cache.Root()
	copies, _ := workspace.Root()
	for _, name := range append([]string{builds, copies}, leaveOut...) {
		if info, err := os.Stat(name); err == nil {
			skip = append(skip, info)
		}
	}
	// Stored hashes of folders cover a file that output is redirected to, so only other forms may skip it.
	if s.form != wholeFolder {
		skip = append(skip, ownOutput()...)
	}
	return skip
}

// ownOutput returns where bout's output goes, as in `bout compare a.py b.py >result.txt`.
func ownOutput() (files []fs.FileInfo) {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// addOwnFolder lists a bot that is a folder.
func (s *Source) addOwnFolder() error {
	s.files.Allow(".")
	if err := s.addFolder("."); err != nil {
		return err
	}
	// A .gitignore cannot take away the manifest, nor what the bot starts from if it is not built.
	names := []string{s.manifest}
	for _, word := range slices.Concat(s.Launch.Run, []string{s.main}) {
		if len(s.Launch.Build) == 0 {
			names = append(names, filepath.SplitList(word)...)
		}
	}
	for _, name := range names {
		if name = path.Clean(filepath.ToSlash(name)); name != "." && filepath.IsLocal(name) && !fileset.InEnvironment(name) && !fileset.IsTransient(name) {
			if err := s.files.Add(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// addSiblings adds the library that came beside an entry of the game's original contest. The game names
// it, not the user, so a contained bot has it only by "include", or from its own archive.
func (s *Source) addSiblings() error {
	for _, sibling := range s.Launch.Siblings {
		switch name := "../" + sibling; {
		case s.files.HasFolder(name), !fileio.Exists(s.files.Path(name)):
		case !s.contained() || s.unpacked:
			if err := s.files.Include(name); err != nil {
				return err
			}
		default:
			s.files.Omit(name, fileset.Outside)
			remedy := s.remedyForOutside()
			if s.policy != nil {
				remedy = "put the two in a folder of their own, and name that"
			}
			s.note("its build uses %s, which you have not named and so is left out; %s", name, remedy)
		}
	}
	return nil
}

// addFolder adds as much of a folder as fits the limits, or nothing: all that the bot would find there, else
// that without build output, else without what .gitignore names too.
func (s *Source) addFolder(name string) (err error) {
	all := s.files.Options
	all.SkipUnreadable = s.form != wholeFolder
	if s.pinned != nil {
		all.Only = s.pinned.Files
	}
	withOutput, ignoring := all, all
	withOutput.KeepOutput, ignoring.Gitignore = true, true
	attempts := []fileset.Options{withOutput, all, ignoring}
	switch {
	case s.destination == contest && !s.unpacked:
		attempts = attempts[2:]
	case len(s.Launch.Build) > 0 || s.compiles():
		attempts = attempts[1:]
	}
	for i, options := range attempts {
		files := s.files.At(s.files.Dir)
		files.Options = options
		if err = files.Add(name); errors.Is(err, fileset.ErrTooLarge) {
			continue
		} else if err != nil {
			return err
		}
		if i > 0 && options.Gitignore {
			s.partial = true
			s.note("its folder is past the limits of %d files and %d MiB, so what .gitignore names is left out", fileset.MaxFiles, fileset.MaxBytes>>20)
		}
		files.Options, s.files = s.files.Options, files
		break
	}
	return err
}

// addNamed adds a file or folder that word i of the bot's argument names, with the folder that holds it.
func (s *Source) addNamed(i int, name string) error {
	file := s.files.Path(name)
	if s.policy != nil && (s.linkedOut != "" || !fileset.Within(filepath.Dir(file), file)) {
		return fmt.Errorf("%s is a link that leads out of its folder, and no such link is followed into a sandbox; name the file itself", cmp.Or(s.linkedOut, file))
	}
	if err := s.files.Include(name); err != nil {
		return err
	}
	folder := path.Dir(name)
	why := s.reasonToTakeAlone(i, s.files.Path(folder))
	if why == "" {
		err := s.addSharedFolder(folder)
		if !errors.Is(err, fileset.ErrTooLarge) {
			return err
		}
		why = fmt.Sprintf("its folder is past the limits of %d files and %d MiB; to take what lies beside it, give it a folder of its own", fileset.MaxFiles, fileset.MaxBytes>>20)
	}
	s.alone = append(s.alone, i)
	if s.omitNeighbours(folder) {
		s.partial = true
		s.note("%s is taken alone, since %s", path.Base(name), why)
	}
	return nil
}

// addSharedFolder adds the folder of a named file, and notes what a manifest there includes.
func (s *Source) addSharedFolder(folder string) error {
	if s.files.HasFolder(folder) {
		return nil
	}
	s.files.Allow(folder)
	if err := s.addFolder(folder); err != nil {
		return err
	}
	name := findManifest(s.files.Path(folder))
	if name == "" {
		return nil
	}
	m, err := decodeManifest(filepath.Join(s.files.Path(folder), name))
	for _, pattern := range m.Include {
		if !filepath.IsAbs(pattern) {
			pattern = path.Join(folder, pattern)
		}
		s.include = append(slices.Clip(s.include), pattern)
	}
	return err
}

// reasonToTakeAlone says why a folder must not be taken with the file that word i names, or returns "".
func (s *Source) reasonToTakeAlone(i int, dir string) string {
	switch {
	case isHome(dir):
		return "it lies in a home folder; to take what lies beside it, give it a folder of its own"
	case s.contained() && findManifest(dir) == "":
		return "its folder has no " + manifestName + " to show that all of it is the bot's; to take the folder, name that, or put an empty " + manifestName + " in it"
	case s.pinned != nil && slices.Contains(s.pinned.Alone, i):
		return "it was when the run began"
	}
	return ""
}

// isHome reports whether dir is the user's home folder, or holds it.
func isHome(dir string) bool {
	home, err := os.UserHomeDir()
	return err == nil && fileset.Within(dir, home)
}

// omitNeighbours records what else lies in a folder, and reports whether there is anything.
func (s *Source) omitNeighbours(folder string) (found bool) {
	entries, _ := os.ReadDir(s.files.Path(folder))
	for _, entry := range entries {
		if name := path.Join(folder, entry.Name()); !s.files.Has(name) && !s.files.HasFolder(name) && !fileset.IsClutter(entry.Name()) {
			s.files.Omit(name, fileset.Neighbour)
			found = true
		}
	}
	return found
}
