package referee

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// manifest is game.toml.
type manifest struct {
	Format   int       `json:"format" bout:"range=1..1000000"`
	Name     string    `json:"name" bout:"required"`
	Summary  string    `json:"summary" bout:"len=0..200"`
	Version  int       `json:"version" bout:"required,range=1..1000000000"`
	MinSeats int       `json:"minSeats" bout:"range=1..64"`
	MaxSeats int       `json:"maxSeats" bout:"range=1..64"`
	Referee  words     `json:"referee" bout:"required"`
	Include  []pattern `json:"include"`
	Timeout  duration  `json:"timeout"`
	Features []feature `json:"features"`
	Map      string    `json:"map"`

	Clock struct {
		limits
		Late late `json:"late"`
	} `json:"clock"`
	ContestClock limits `json:"contestClock"`

	Presets map[string]json.RawMessage `json:"presets"`
	House   []struct {
		Name    string `json:"name" bout:"required"`
		Summary string `json:"summary" bout:"len=0..200"`
	} `json:"house"`
	Achievements map[string]struct {
		Title       string `json:"title" bout:"required,len=1..100"`
		Description string `json:"description" bout:"len=0..500"`
	} `json:"achievements"`
	Finals []stage `json:"finals"`
}

type feature string

func (feature) Choices() []string { return []string{"copy", "fromView", "encoder"} }

type late string

func (late) Choices() []string { return []string{"forfeit", "pass"} }

// stage is a game.Stage with keys.
type stage struct {
	Name     string `json:"name"`
	Format   string `json:"format"`
	Preset   string `json:"preset"`
	Entrants int    `json:"entrants" bout:"range=2..100000"`
	Seats    int    `json:"seats" bout:"range=1..64"`
	Advance  int    `json:"advance" bout:"range=1..64"`
	Games    int    `json:"games" bout:"range=1..100000"`
}

type words []string

func (w *words) UnmarshalJSON(data []byte) error {
	if codec.Decode(data, (*[]string)(w), codec.Options{}) != nil || len(*w) == 0 || (*w)[0] == "" {
		return &codec.Error{Problem: `must be a list of the command's words, such as ["python3", "game.py"]`}
	}
	return nil
}

// pattern names files or folders within the game's, with slashes.
type pattern string

func (p *pattern) UnmarshalJSON(data []byte) error {
	var typed string
	if err := codec.Decode(data, &typed, codec.Options{}); err != nil {
		return err
	}
	name := path.Clean(strings.ReplaceAll(typed, `\`, "/"))
	var want string
	switch _, err := path.Match(name, ""); {
	case err != nil || name == "." || !fs.ValidPath(name) || strings.Contains(name, ":"):
		want = `a path within the game's folder, such as "board.py" or "data/*.json"`
	case strings.HasPrefix(name, "!"):
		want = "something to ship (to keep a file back, name it in .gitignore)"
	case strings.Contains(name, "**") || strings.ContainsAny(name, "{}"):
		want = "a path, in which * and ? stand for parts of one name (a folder ships with all below it)"
	case strings.Contains("/"+name, "/."):
		want = "a name that is not hidden, since those never ship"
	}
	if want != "" {
		return &codec.Error{Problem: fmt.Sprintf("must be %s, not %.40q", want, typed)}
	}
	*p = pattern(name)
	return nil
}

type duration time.Duration

func (d *duration) UnmarshalJSON(data []byte) error {
	value, err := time.ParseDuration(strings.ReplaceAll(strings.Trim(string(data), `"`), " ", ""))
	if err != nil || value < 0 || value > 24*time.Hour {
		return &codec.Error{Problem: `must be a time of up to a day with its unit, such as "100ms" or "10s"`}
	}
	*d = duration(value)
	return nil
}

// limits change the parts of a clock that they give.
type limits struct {
	Startup   *duration `json:"startup"`
	Step      *duration `json:"step"`
	Bank      *duration `json:"bank"`
	Increment *duration `json:"increment"`
}

func (l *limits) over(base game.Clock, key string) (game.Clock, error) {
	part := func(given *duration, old time.Duration) time.Duration {
		return time.Duration(valueOr(given, duration(old)))
	}
	clock := game.Clock{Startup: part(l.Startup, base.Startup), Step: part(l.Step, base.Step), Bank: part(l.Bank, base.Bank), Increment: part(l.Increment, base.Increment)}
	switch {
	case clock.Startup == 0:
		return clock, problem(key+".startup", "must be above 0")
	case clock.Step+clock.Bank+clock.Increment == 0:
		return clock, problem(key+".step", "must be above 0, unless there is a bank or an increment")
	}
	return clock, nil
}

func problem(path, format string, args ...any) error {
	return &codec.Error{Path: path, Problem: fmt.Sprintf(format, args...)}
}

var (
	gameName = regexp.MustCompile(`^[a-z][a-z0-9]{0,31}$`)
	// partName is for names that are typed on command lines, and stand in those of files.
	partName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$`)
)

const partNameRule = "must be named with up to 32 letters, digits, - and _"

func parseManifest(data []byte) (*manifest, error) {
	var head struct {
		Format int `json:"format"`
	}
	// A newer file may have keys that this version would call mistakes.
	if codec.Decode(data, &head, codec.Options{}) == nil && head.Format > Protocol {
		return nil, problem("format", "is %d, and this program reads %d; upgrade it", head.Format, Protocol)
	}
	m := &manifest{Timeout: duration(10 * time.Second)}
	if err := codec.Decode(data, m, codec.Options{Closed: true}); err != nil {
		return nil, err
	}
	m.MinSeats = cmp.Or(m.MinSeats, min(2, cmp.Or(m.MaxSeats, 2)))
	m.MaxSeats = cmp.Or(m.MaxSeats, m.MinSeats)
	return m, m.check()
}

func (m *manifest) check() error {
	switch {
	case !gameName.MatchString(m.Name):
		return problem("name", "must be up to 32 lower-case letters and digits, starting with a letter, not %.40q", m.Name)
	case m.MaxSeats < m.MinSeats:
		return problem("maxSeats", "must be at least minSeats, which is %d", m.MinSeats)
	case m.Timeout == 0:
		return problem("timeout", "must be above 0")
	}
	var house []string
	for i, bot := range m.House {
		switch path := fmt.Sprintf("house[%d].name", i); {
		case !partName.MatchString(bot.Name):
			return problem(path, "must be up to 32 letters, digits, - and _, without house:, not %.40q", bot.Name)
		case slices.Contains(house, bot.Name):
			return problem(path, "is %q again; give each house bot its own", bot.Name)
		}
		house = append(house, bot.Name)
	}
	var errs []error
	for id := range m.Achievements {
		if !partName.MatchString(id) {
			errs = append(errs, problem("achievements."+id, partNameRule))
		}
	}
	for i, s := range m.Finals {
		if _, known := m.Presets[s.Preset]; !known && s.Preset != "" && s.Preset != engine.StandardPreset {
			errs = append(errs, problem(fmt.Sprintf("finals[%d].preset", i), "is %.40q, which is not under [presets]", s.Preset))
		}
	}
	return errors.Join(errs...)
}
