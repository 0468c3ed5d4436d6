package site

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"os"
	"runtime"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/text/program"
)

// podium is how many of the leaders the front page names.
const podium = 5

type startPage struct {
	Summary, Platform string
	Windows           bool
	Teams, Matches    int
	Leaders           []api.Standing
	// Opponent is a house bot to practise against, if the game has one.
	Opponent string
}

func (s *site) start(v *visit) error {
	board := s.Contest.Ladder.Leaderboard()
	p := startPage{Summary: s.Contest.Game().Summary, Platform: platform(), Windows: runtime.GOOS == "windows", Matches: board.Matches}
	for _, standing := range board.Standings {
		if !standing.House {
			p.Teams++
		}
		if standing.Played > 0 && len(p.Leaders) < podium {
			p.Leaders = append(p.Leaders, standing)
		}
	}
	if house := s.Contest.Info().House; len(house) > 0 {
		p.Opponent = house[len(house)-1]
	}
	return s.render(v, page{Template: "start", Section: "start", Title: "Get started", Data: p})
}

func platform() string {
	systems := map[string]string{"linux": "Linux", "darwin": "macOS", "windows": "Windows"}
	processors := map[string]string{"amd64": "x86-64", "arm64": "ARM64"}
	return cmp.Or(systems[runtime.GOOS], runtime.GOOS) + " on " + cmp.Or(processors[runtime.GOARCH], runtime.GOARCH)
}

// binary gives out the program that is running, which plays as the server does.
func (s *site) binary(v *visit) error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	name := program.Name()
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	v.attach(name)
	http.ServeContent(v.w, v.Request, name, time.Time{}, file)
	return nil
}

func (v *visit) attach(name string) {
	v.w.Header().Set("Content-Type", "application/octet-stream")
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

func (v *visit) download(d *datadir.Download) {
	defer d.Close()
	v.attach(d.Name)
	if _, err := io.Copy(v.w, d); err != nil {
		panic(http.ErrAbortHandler) // Otherwise half a file would pass for a whole one.
	}
}
