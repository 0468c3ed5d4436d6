package bot

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/suggest"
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
	sources := make([]*Source, len(args))
	for i, arg := range args {
		var err error
		if sources[i], err = Resolve(g, arg); err != nil {
			return nil, err
		}
	}
	tellApart(sources)
	return sources, nil
}

// Resolve finds what a bot argument names. It runs nothing.
func Resolve(g *engine.Game, arg string) (*Source, error) {
	name, rest, named := strings.Cut(arg, "=")
	if named = named && !exists(arg) && !strings.ContainsAny(name, " \t/\\") && !strings.HasPrefix(name, legacyPrefix); named {
		if err := checkName(name); err != nil {
			return nil, ArgumentError{err}
		}
		arg = rest
	}
	s, err := resolveUnnamed(g, arg)
	if err != nil {
		return nil, err
	}
	if s.Legacy && (g.Legacy == nil || s.House != "") {
		return nil, ArgumentError{fmt.Errorf("%s cannot be a legacy bot: only programs can, in a game that has an original protocol", arg)}
	}
	if named {
		s.Name, s.named = name, true
	}
	return s, nil
}

func resolveUnnamed(g *engine.Game, arg string) (*Source, error) {
	if info, err := os.Stat(arg); err == nil {
		return resolvePath(g, arg, info.IsDir())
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
	s, err := resolveCommand(g, arg)
	if err != nil {
		return nil, ArgumentError{err}
	}
	return s, nil
}

func resolvePath(g *engine.Game, arg string, isDir bool) (*Source, error) {
	path, err := filepath.Abs(arg)
	if err != nil {
		return nil, err
	}
	switch {
	case isDir:
		return resolveFolder(g, path, arg)
	case strings.EqualFold(filepath.Base(path), manifestName):
		return resolveFolder(g, filepath.Dir(path), filepath.Dir(arg))
	}
	return resolveFile(path), nil
}

func resolveFile(path string) *Source {
	dir, main := filepath.Dir(path), filepath.Base(path)
	s := &Source{Name: cleanName(stem(path)), Dir: dir, origin: dir, form: loneFile, main: main, language: language.OfFile(main)}
	if s.language == nil {
		s.Launch.Run = []string{"./" + main}
	}
	return s
}

func resolveFolder(g *engine.Game, dir, shown string) (*Source, error) {
	s := &Source{Name: folderName(dir), Dir: dir, origin: dir}
	if manifest := filepath.Join(shown, manifestName); exists(manifest) {
		return s, s.readManifest(manifest)
	}
	if g.Legacy != nil && g.Legacy.Detect != nil {
		launch, err := g.Legacy.Detect(os.DirFS(dir))
		if err != nil {
			return nil, fmt.Errorf("bot %s: %w", s.Name, err)
		}
		if launch != nil {
			s.Legacy, s.Launch, s.detected = true, *launch, true
			return s, nil
		}
	}
	return nil, fmt.Errorf("%s has no %s to say how its bot starts; write one such as:\n\n    run = \"python3 bot.py\"", shown, manifestName)
}

func resolveCommand(g *engine.Game, arg string) (*Source, error) {
	argv, err := splitCommand(arg)
	if err != nil {
		return nil, fmt.Errorf("bot %q: %w", arg, err)
	}
	if len(argv) == 0 {
		return nil, errors.New("a bot argument is empty; give a file, a folder, a command or house:NAME")
	}
	if _, err := exec.LookPath(argv[0]); err != nil && !exists(argv[0]) && (len(argv) == 1 || strings.ContainsAny(argv[0], `/\`)) {
		return nil, notFound(g, arg)
	}
	s := &Source{Name: cleanName(stem(argv[0])), Launch: game.Launch{Run: argv}, form: commandLine}
	s.origin, _ = os.Getwd()
	// In "python3 bot.py --fast", the script names the bot.
	if i := slices.IndexFunc(argv, exists); i >= 0 {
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

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
