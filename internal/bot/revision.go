package bot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/revision"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
)

// cutRevision splits PATH@REV. Either part may hold an @, so PATH is the longest start that exists. If none
// does, it is the shortest, and may be something that has since been moved or deleted.
func cutRevision(arg string) (path, rev string, found bool) {
	if argv, err := splitCommand(arg); err == nil && len(argv) > 0 && (fileio.Exists(argv[0]) || onPath(argv[0]) || isAssignment(argv[0])) {
		return "", "", false
	}
	for at := range slices.Backward([]byte(arg)) {
		if arg[at] == '@' && fileio.Exists(arg[:at]) {
			return arg[:at], arg[at+1:], true
		}
	}
	path, rev, found = strings.Cut(arg, "@")
	return path, rev, found && path != "" && !strings.ContainsAny(path, " \t")
}

// resolveRevision resolves a path as it was in a commit, from a copy in the cache.
func resolveRevision(g *engine.Game, path, rev string) (*Source, error) {
	shown := path + "@" + rev
	copied, err := revision.Open(context.Background(), path, rev)
	if err != nil {
		return nil, ArgumentError{fmt.Errorf("bot %q: %w", shown, err)}
	}
	info, err := os.Stat(copied.Path)
	if err != nil {
		return nil, ArgumentError{fmt.Errorf("bot %q: it is a link to something that the revision lacks", shown)}
	}
	s, err := resolvePath(g, copied.Path, info.IsDir())
	if err != nil && !fileio.IsPathError(err) {
		err = errors.New(strings.ReplaceAll(err.Error(), copied.Path, shown))
	}
	if err != nil {
		return nil, err
	}
	s.Name, s.committed = cleanName(s.Name+"@"+rev), true
	s.remedy = strings.ReplaceAll(s.remedy, copied.Path, shown)
	// Installed packages are seldom committed, so it uses those of the work tree.
	if within, err := filepath.Rel(copied.Top, s.Dir); err == nil && filepath.IsLocal(within) && fileio.Exists(filepath.Join(copied.WorkTree, within)) {
		s.origin = filepath.Join(copied.WorkTree, within)
	}
	if copied.Partial {
		s.note("only %s is taken from the revision, since the whole of it is too large", path)
	}
	return s, nil
}
