package runfolder

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/runner"
)

// Bot is what a run knows of a bot that has a hash.
type Bot struct {
	Hash string `json:"hash"`
	// Record is nil for a bot with no files, and in a run that began before there were records.
	Record *bot.Record `json:"record"`
	// Files is the key of the record's files in a botsFile.
	Files string `json:"files"`
}

// botsFile is bot-files.json.
type botsFile struct {
	Bots map[string]Bot `json:"bots"`
	// Files holds each list of files once: entrants that lie in one folder all have the same.
	Files map[string]map[string]string `json:"files"`
	// Game holds the sums of the code of a game that is a folder.
	Game map[string]string `json:"game,omitempty"`
}

func (f *Folder) readBotsFile() (file botsFile, err error) {
	data, err := os.ReadFile(f.Path(botsName))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file, fmt.Errorf("%s cannot be read: %w; restore it, or delete it to go by the bots' hashes alone", f.Path(botsName), fileio.Cause(err))
	}
	return file, nil
}

// SetGame gives Resume the sums of the game's code as it is now. It returns the files that the folder's results
// were played with and that have changed or gone, unless Resume will refuse the game anyway.
func (f *Folder) SetGame(g *engine.Game, code map[string]string) (changed []string, err error) {
	if f.game = code; f.stored == nil || !f.holds(MatchesName) || f.stored.Game != g.Name || f.stored.GameVersion != g.Version {
		return nil, nil
	}
	file, err := f.readBotsFile()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(file.Game)), func(name string) bool { return file.Game[name] == code[name] }), err
}

// ReadBots returns, by name, the bots of the run in dir. It returns none if no run there has results.
func ReadBots(dir string) (map[string]Bot, error) {
	f := &Folder{dir: dir}
	if dir == "" || !f.holds(MatchesName) {
		return nil, nil
	}
	if err := f.readDescription(); err != nil {
		return nil, err
	}
	file, err := f.readBotsFile()
	if err != nil {
		return nil, err
	}
	bots := map[string]Bot{}
	for _, b := range f.stored.allBots() {
		stored := file.Bots[b.Name]
		if stored.Hash != b.Hash || stored.Record == nil {
			stored = Bot{Hash: b.Hash}
		} else {
			stored.Record.Files = file.Files[stored.Files]
		}
		if b.Hash != "" {
			bots[b.Name] = stored
		}
	}
	return bots, nil
}

// SetBots gives Resume the bots as they are now, by name. The caller has found each to be the same bot as
// any of its name in the folder's run, whether or not its hash is.
func (f *Folder) SetBots(bots map[string]Bot) {
	f.bots = bots
	if f.stored == nil {
		return
	}
	for _, b := range f.stored.allBots() {
		if now, ok := bots[b.Name]; ok && b.Hash != "" {
			b.Hash = now.Hash
		}
	}
}

func (f *Folder) writeBots() error {
	file := botsFile{Bots: map[string]Bot{}, Files: map[string]map[string]string{}, Game: f.game}
	for name, b := range f.bots {
		if b.Record != nil {
			b.Files = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", b.Record.Files)))
			file.Bots[name], file.Files[b.Files] = b, b.Record.Files
		}
	}
	if len(file.Bots) == 0 && len(file.Game) == 0 {
		return nil
	}
	return f.Write(botsName, func(w io.Writer) error { return json.NewEncoder(w).Encode(file) })
}

func (d *Description) allBots() (all []*runner.Bot) {
	lists := [][]runner.Bot{d.Bots}
	if d.Tournament != nil {
		lists = append(lists, d.Tournament.Against)
	}
	if d.Field != nil {
		lists = append(lists, d.Field.Against)
	}
	for _, list := range lists {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}
