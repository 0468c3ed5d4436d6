package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/archive"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/text/suggest"
)

const (
	housePrefix  = "house:"
	legacyPrefix = "legacy:"
)

// ArgumentError is a bot argument that names no bot, as opposed to a bot that is broken.
type ArgumentError struct{ error }

func (e ArgumentError) Unwrap() error { return e.error }

// ResolveAll resolves the arguments, and makes their names distinct.
func ResolveAll(g *engine.Game, args []string) ([]*Source, error) {
	return resolveEach(args, func(arg string) (*Source, error) { return Resolve(g, arg) })
}

func resolveEach(args []string, resolve func(arg string) (*Source, error)) ([]*Source, error) {
	sources := make([]*Source, len(args))
	for i, arg := range args {
		var err error
		if sources[i], err = resolve(arg); err != nil {
			return nil, err
		}
	}
	disambiguate(sources)
	return sources, nil
}

// Resolve finds what a bot argument names. It runs nothing of the bot's.
func Resolve(g *engine.Game, arg string) (*Source, error) {
	name, rest, named := strings.Cut(arg, "=")
	if named = named && !fileio.Exists(arg) && !strings.ContainsAny(name, " \t/\\") && !strings.HasPrefix(name, legacyPrefix) && !setsVariable(arg); named {
		if err := checkName(name); err != nil {
			return nil, ArgumentError{err}
		}
		arg = rest
	}
	s, err := resolveUnnamed(g, arg)
	if err != nil {
		return nil, err
	}
	if err := checkLegacy(g, s, arg); err != nil {
		return nil, ArgumentError{err}
	}
	if s.game = g; named {
		s.Name, s.named = name, true
	}
	return s, nil
}

// ResolveInAnyGame is Resolve for when the game is not known. It matters only to a legacy bot.
func ResolveInAnyGame(games engine.Games, arg string) (source *Source, firstErr error) {
	for _, g := range games {
		switch s, err := Resolve(g, arg); {
		case err != nil:
			firstErr = cmp.Or(firstErr, err)
		case s.Legacy:
			return s, nil
		case source == nil:
			source = s
		}
	}
	if source == nil {
		return nil, firstErr
	}
	return source, nil
}

// setsVariable tells "LEAD=1 python3 bot.py" from "lead=python3 bot.py": no bot starts with its value, and
// a program follows.
func setsVariable(arg string) bool {
	argv, err := splitCommand(arg)
	if err != nil || len(argv) < 2 || !isAssignment(argv[0]) {
		return false
	}
	name, value, _ := strings.Cut(argv[0], "=")
	_, rest := cutAssignments(argv)
	// "tuned=LEAD=1 python3 bot.py" has a name too. true and false are programs, but no bots.
	switch {
	case isAssignment(value), strings.HasPrefix(value, legacyPrefix):
		return false
	case !slices.Contains([]string{"true", "false", "yes"}, value) && (onPath(value) || fileio.IsFile(value) && isCode(value)):
		return false
	}
	return onPath(rest[0]) || name == strings.ToUpper(name) && fileio.IsFile(rest[0]) || toolchain.IsPython(rest[0])
}

func checkLegacy(g *engine.Game, s *Source, shown string) error {
	if s.Legacy && (g.Legacy == nil || !s.hasFiles()) {
		return fmt.Errorf("%s cannot be a legacy bot: only programs can, in a game that has an original protocol", shown)
	}
	return nil
}

func resolveUnnamed(g *engine.Game, arg string) (*Source, error) {
	if info, err := os.Stat(arg); err == nil {
		return resolvePath(g, arg, info.IsDir())
	}
	if arg == Human {
		return nil, ArgumentError{errHuman}
	}
	if rest, ok := strings.CutPrefix(arg, legacyPrefix); ok {
		s, err := resolveUnnamed(g, rest)
		if err == nil {
			s.Legacy = true
		}
		return s, err
	}
	if name, ok := strings.CutPrefix(arg, housePrefix); ok {
		if err := g.CheckHouse(name); err != nil {
			return nil, ArgumentError{err}
		}
		return &Source{Name: arg, House: name}, nil
	}
	if scheme, _, _ := strings.Cut(strings.ToLower(arg), "://"); scheme != strings.ToLower(arg) && (scheme == "http" || scheme == "https") {
		return resolveURL(arg)
	}
	if path, rev, ok := cutRevision(arg); ok {
		return resolveRevision(g, path, rev)
	}
	s, err := resolveCommand(g, arg)
	if err != nil {
		return nil, ArgumentError{err}
	}
	return s, s.readNearbyParams("")
}

func resolveURL(arg string) (*Source, error) {
	address, err := url.Parse(arg)
	if err != nil || address.Hostname() == "" {
		return nil, ArgumentError{fmt.Errorf("bot %q is not an address such as http://localhost:8000/", arg)}
	}
	// The name is shown to others, so it has no password or query.
	return &Source{Name: cleanName(address.Host + address.Path), URL: address.String()}, nil
}

func resolvePath(g *engine.Game, arg string, isDir bool) (*Source, error) {
	path, err := filepath.Abs(arg)
	if err != nil {
		return nil, err
	}
	if !isDir && strings.EqualFold(filepath.Base(path), manifestName) {
		arg, path, isDir = filepath.Dir(arg), filepath.Dir(path), true
	}
	if isDir {
		s := &Source{Name: folderName(path)}
		return s, s.readFolder(g, arg)
	}
	if _, isArchive := archive.Stem(path); isArchive {
		return resolveArchive(context.Background(), g, path, arg)
	}
	s := &Source{Name: cleanName(stem(path))}
	s.useFile(path)
	if !fileset.Within(filepath.Dir(path), path) {
		s.linkedOut = arg
	}
	return s, s.readNearbyParams("")
}

func (s *Source) useFile(path string) {
	// A link to a source file runs among that file's neighbours, as its interpreter would have it.
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil && language.OfFile(target) != nil {
			path = target
		}
	}
	s.Dir, s.main, s.form = filepath.Dir(path), filepath.Base(path), namedFile
	if s.origin, s.language = s.Dir, language.OfFile(s.main); s.language == nil {
		s.Launch.Run = []string{"./" + s.main}
	}
}

func resolveCommand(g *engine.Game, arg string) (*Source, error) {
	argv, err := splitCommand(arg)
	if err != nil {
		return nil, fmt.Errorf("bot %q: no such file or folder; as a command, %w", arg, err)
	}
	if len(argv) == 0 {
		return nil, errors.New("a bot argument is empty; give a file, a folder, a command or house:NAME")
	}
	assignments, argv := cutAssignments(argv)
	if !onPath(argv[0]) && !fileio.Exists(argv[0]) && (len(argv) == 1 || strings.ContainsAny(argv[0], `/\`)) {
		return nil, notFound(g, arg)
	}
	s := &Source{Name: cleanName(stem(argv[0])), Launch: game.Launch{Run: argv}, form: commandLine}
	s.origin, _ = os.Getwd()
	// "bot.py --fast" is a command too, though no shell would run it.
	if lang := language.OfFile(argv[0]); lang != nil && !lang.Compiled && fileio.IsFile(argv[0]) {
		s.Launch.Run = slices.Concat(lang.Interpreter(argv[0]), argv[1:])
	}
	s.Launch.Run = append(assignments, s.Launch.Run...)
	// In "python3 bot.py --fast", the script names the bot.
	if i := slices.IndexFunc(argv, fileio.Exists); i >= 0 {
		s.Name = cleanName(stem(argv[i]))
	}
	return s, nil
}

func notFound(g *engine.Game, arg string) error {
	var known []string
	for _, name := range g.HouseNames() {
		known = append(known, housePrefix+name)
	}
	dir, _ := filepath.Split(arg)
	entries, _ := os.ReadDir(filepath.Clean(dir))
	for _, entry := range entries {
		known = append(known, dir+entry.Name())
	}
	if nearest := suggest.Nearest(arg, known); nearest != "" {
		return fmt.Errorf("bot %q: no such file, folder or program; did you mean %q?", arg, nearest)
	}
	return fmt.Errorf("bot %q: no such file, folder or program; the built-in bots are %s", arg, strings.Join(known[:len(g.House)], ", "))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// BotHelp explains a bot argument, for the help of commands that take one.
var BotHelp = `A BOT is one of:
  house:NAME           a built-in bot; "` + program.Command("games") + `" lists them
  bot.py               a source file (.py, .js, .ts, .go, .java, .cpp, .rs, .cs), a .jar or any program; built if need be
  mybot/               a folder, started as its bout.toml says or as its files suggest
  mybot.zip            a .zip or .tar.gz of such a folder
  mybot@REV            a folder or file as it was at a git revision, such as HEAD~1 or v3
  "python3 bot.py -x"  a command; no shell runs it
  http://HOST:PORT/    a server, to which each message is POSTed
  legacy:BOT           a bot that speaks the original contest's protocol; its starter packs need no prefix
  NAME=BOT             any of these, under a name of your choice`
