package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/bot/archive"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/text/suggest"
	"github.com/bout-arena/bout/internal/tournament"
)

// HousePrefix starts a house bot's name, wherever it stands beside teams.
const HousePrefix = "house:"

// Load reads and checks a file. The game is that of --game, which may be "" if the file names one.
func Load(path string, games engine.Games, game string) (*Settings, *engine.Game, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, fileio.Unreadable(path, err)
	}
	return parse(path, content, games, game, func(*Settings) error { return nil })
}

// LoadText is Load for text that the organiser has sent to take the file's place. The organiser's token
// is no key to the server's disk, so the text may name no file or folder there that s does not, but for maps beside the file.
func (s *Settings) LoadText(path string, text []byte, games engine.Games) (*Settings, *engine.Game, error) {
	return parse(path, text, games, s.Game, func(sent *Settings) error { return sent.checkPaths(s, filepath.Dir(path)) })
}

// parse calls vet once the keys are decoded, before any file that they name is read.
func parse(path string, content []byte, games engine.Games, game string, vet func(*Settings) error) (*Settings, *engine.Game, error) {
	text, err := fileio.ReadTextFrom(path, bytes.NewReader(content))
	if err != nil {
		return nil, nil, err
	}
	s := defaults()
	var g *engine.Game
	err = config.Parse(path, text, func(data []byte) (err error) {
		var head struct {
			Format int `json:"format"`
		}
		if codec.Decode(data, &head, codec.Options{}) == nil && head.Format > Format {
			return wrong("format", "is %d, and this %s knows up to %d; upgrade it", head.Format, program.Name(), Format)
		}
		if err := codec.Decode(data, s, codec.Options{Closed: true}); err != nil {
			return err
		}
		if err := vet(s); err != nil {
			return err
		}
		if referee.IsPath(s.Game) {
			s.Game = games[0].Name // The contest has opened the folder, and put it first.
		}
		if game != "" && s.Game != "" && !strings.EqualFold(s.Game, game) {
			return wrong("game", "is %q, not %q; a contest keeps its game, so leave out --game or use another folder", s.Game, game)
		}
		if s.Game = cmp.Or(s.Game, game); s.Game == "" {
			return errors.New("no game is named; add --game, or set game in this file")
		}
		if g, err = games.Find(s.Game); err != nil {
			return under("game", err)
		}
		s.Game = g.Name
		return s.resolve(g, filepath.Dir(path))
	})
	if err != nil {
		return nil, nil, err
	}
	files := map[string]string{}
	for _, stage := range append([]Stage{{Play: s.Play}}, s.Stages()...) {
		maps.Copy(files, stage.mapFiles)
	}
	s.Files = map[string][]byte{FileName: content}
	for name, file := range files {
		if s.Files[name], err = os.ReadFile(file); err != nil {
			return nil, nil, err
		}
	}
	return s, g, nil
}

// MapFiles lists the map files that the settings at path name, without reading them.
func MapFiles(path string) (files []string, err error) {
	type stage struct {
		Map string `json:"map"`
	}
	var named struct {
		stage
		Finals []stage `json:"finals"`
	}
	err = config.Read(path, func(data []byte) error { return codec.Decode(data, &named, codec.Options{}) })
	for _, s := range append(named.Finals, named.stage) {
		file := findMap(s.Map, filepath.Dir(path))
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			files = append(files, file)
		}
	}
	return files, err
}

func wrong(path, format string, args ...any) error {
	return &codec.Error{Path: path, Problem: fmt.Sprintf(format, args...)}
}

// under blames an error on a key, so that its line is found.
func under(path string, err error) error {
	if inner, ok := errors.AsType[*codec.Error](err); ok {
		return wrong(strings.TrimSuffix(path+"."+inner.Path, "."), "%s", inner.Problem)
	}
	if err != nil {
		return wrong(path, "cannot be used: %v", err)
	}
	return nil
}

func (s *Settings) resolve(g *engine.Game, dir string) error {
	s.Title = cmp.Or(strings.TrimSpace(s.Title), defaultTitle(g.Name))
	s.InviteCode = strings.TrimSpace(s.InviteCode)
	link, err := url.Parse(s.Help)
	switch {
	case s.Help != "" && (err != nil || !slices.Contains([]string{"http", "https", "mailto"}, link.Scheme)):
		return wrong("help", "must be a link that starts with https://, http:// or mailto:")
	case s.Registration == Invite && s.InviteCode == "":
		return wrong("registration", "is by invitation, so set invite_code too")
	case s.Registration == Open && s.InviteCode != "":
		return wrong("invite_code", `has no effect while anyone may register; set registration = "invite", or remove it`)
	case !s.Opens.IsZero() && !s.Deadline.IsZero() && !s.Opens.Time.Before(s.Deadline.Time):
		return wrong("opens", "must be before the deadline")
	case s.Limits.Upload == 0:
		return wrong("limits.upload", "must be more than 0")
	case s.Limits.TeamStorage < s.Limits.Upload:
		return wrong("limits.team_storage", "must be at least limits.upload, which is %s", s.Limits.Upload)
	case s.Limits.Upload > archive.MaxSize:
		return wrong("limits.upload", "must be at most %s, since no larger bot can be unpacked", Size(archive.MaxSize))
	}
	if err := cmp.Or(s.Play.resolve(g, dir), under("ladder.house", checkHouse(g, s.Ladder.House)), s.Sandbox.check()); err != nil {
		return err
	}
	return s.resolveTournaments(g, dir)
}

// checkHouse also takes the prefix off any name that has it.
func checkHouse(g *engine.Game, names []string) error {
	for i := range names {
		names[i] = strings.TrimPrefix(names[i], HousePrefix)
		if err := g.CheckHouse(names[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Settings) resolveStage(g *engine.Game, dir string, stage *Stage) error {
	stage.inherit(&s.Play, g)
	if stage.Seats == 0 {
		stage.Seats = stage.defaultSeats(s.Seats, g)
	}
	stage.Format = cmp.Or(stage.Format, tournament.DefaultFinalsFormat(stage.Seats))
	if !slices.Contains(tournament.Formats(), stage.Format) {
		var known []string
		for _, format := range tournament.Formats() {
			known = append(known, string(format))
		}
		return under("format", suggest.Unknown("format", string(stage.Format), known))
	}
	if err := cmp.Or(stage.resolve(g, dir), under("against", checkHouse(g, stage.Against))); err != nil {
		return err
	}
	// A trial with the smallest field that could do finds the mistakes today, not on the last night.
	field := make([]string, cmp.Or(stage.Entrants, max(stage.Seats, stage.Rounds+1)))
	for i := range field {
		field[i] = strconv.Itoa(i)
	}
	config := stage.Tournament(field)
	config.Rounds = stage.Rounds
	_, err := tournament.New(config)
	return err
}

// defaultSeats returns the ladder's seats, as far as the stage's format and its entrants can fill them.
func (s *Stage) defaultSeats(ladder int, g *engine.Game) int {
	switch {
	case s.Format.IsBracket():
		return 2
	case s.Entrants > 0 && s.Format != tournament.Gauntlet && s.Format != tournament.Heats:
		return min(ladder, max(s.Entrants, 2, g.MinSeats))
	}
	return ladder
}

// Tournament describes the stage, for a field that is in order of seed and may be larger than it takes.
func (s *Stage) Tournament(field []string) tournament.Config {
	if s.Entrants > 0 {
		field = field[:min(s.Entrants, len(field))]
	}
	n := len(field)
	config := tournament.Config{
		Format: s.Format, Entrants: field, Players: s.Seats, MinPlayers: s.MinSeats, Advance: s.Advance, Games: s.Games, Rounds: min(s.Rounds, n-1+n%2),
		Maps: len(s.Pool),
	}
	for _, name := range s.Against {
		config.Against = append(config.Against, HousePrefix+name)
	}
	return config
}
