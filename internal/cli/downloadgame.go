package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

type gameDownload struct {
	Dir     string   `json:"dir"`
	Game    string   `json:"game"`
	Version int      `json:"version"`
	Hash    string   `json:"hash"`
	Files   []string `json:"files"`
}

// folderName matches what a server may call its game, which becomes the name of a folder here.
var folderName = regexp.MustCompile(`^[a-z][a-z0-9]{0,31}$`)

// downloadGame fetches a version of a game that is a folder, or with 0 the ladder's. It runs none of it.
func (a *app) downloadGame(ctx context.Context, c *client.Client, version int, dir string) error {
	if dir == "-" {
		return usage(errors.New("a game is a folder; name one with -o"))
	}
	info, err := c.Contest(ctx)
	if err != nil {
		return err
	}
	if !folderName.MatchString(info.Game) {
		return fmt.Errorf("%s calls its game %.40q, which no game can be called; check the address", c.Server, info.Game)
	}
	version = cmp.Or(version, info.GameVersion)
	isCurrent, name, hash := version == info.GameVersion, info.Game, info.GameHash
	if !isCurrent {
		name, hash = fmt.Sprintf("%s-%d", name, version), ""
	}
	pack, err := c.Game(ctx, version, hash)
	if err != nil {
		return err
	}
	if dir = filepath.Clean(cmp.Or(dir, name)); !referee.IsPath(dir) {
		dir = "./" + dir
	}
	if err := pack.Install(dir); err != nil {
		return err
	}
	if isCurrent {
		if err := c.NoteGameCopy(dir); err != nil {
			a.warn("you will not be told when the game changes: %v", err)
		}
	}
	a.printNote(fmt.Sprintf("This is the organiser's code. None of it has run yet; it will run on your machine, with all your rights, whenever you give %s to a command.", dir))
	return a.report(gameDownload{dir, info.Game, version, pack.Hash(), pack.Names()}, func() {
		a.printLine("Version %d of %s is in %s.", version, info.Game, dir)
		if isCurrent {
			a.printLine("Make a bot with: %s %s mybot --lang python", program.Command("new"), plain.ShellWord(dir))
		}
	})
}

// warnOfOldCopy says so if the game that was downloaded from a contest has changed there since.
func (a *app) warnOfOldCopy(c *client.Client, info *api.Info) {
	if dir, hash := c.GameCopy(); dir != "" && hash != info.GameHash {
		a.warn("the contest's %.40s, at version %d, has changed since you downloaded it; update your copy with: %s -o %s",
			info.Game, info.GameVersion, program.Command("download --game"), plain.ShellWord(dir))
	}
}
