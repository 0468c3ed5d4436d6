package upgrade_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/backup"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
)

func TestAReleasedContestKeepsItsClock(t *testing.T) {
	// The first release cut dungeon's step to 100 ms and added a bank of 10 s, unless the settings said otherwise.
	usual := match.ClockMs{StartupMs: 10_000, StepMs: 100, BankMs: 10_000}
	slow := match.ClockMs{StartupMs: 10_000, StepMs: 2000, BankMs: 10_000}
	for text, want := range map[string][2]match.ClockMs{
		"":                                                     {usual, usual},
		"# mine\n[clock]\n#step = \"100ms\"\n":                 {usual, usual},
		"[clock] # mine\r\nstep = '2s'\r\n":                    {slow, slow},
		"clock = {} # mine":                                    {usual, usual},
		"clock = { step = '2s' }":                              {slow, slow},
		"clock.step = '2s'\n[limits]":                          {slow, slow},
		"title = '''\n[clock]\n'''":                            {usual, usual},
		"[[finals]]\n[finals.clock]\nstep = '2s'":              {usual, slow},
		"[rules]\ntimeout = 5\n[[finals]]\npreset = 'final'":   {usual, usual},
		"rules.timeout = 5\nfinals = [{ preset = 'final' }]":   {usual, usual},
		`{"game": "dungeon", "finals": [{"preset": "final"}]}`: {usual, usual},
	} {
		dir, path := restore(t), filepath.Join(t.TempDir(), "mine.toml")
		check(t, os.WriteFile(path, []byte(text), 0o600))
		c, err := contest.Open(t.Context(), contest.Options{Dir: dir, Games: games, Game: "dungeon", Config: path})
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		edited, final := string(must(os.ReadFile(path))), c.Settings().Finals[0].Terms
		if got := [2]match.ClockMs{c.Info().Clock, final.Clock}; got != want || !strings.Contains(string(final.Rules), `"timeout":300`) {
			t.Errorf("%q became %q, with the clocks %v, want %v and a timeout of 300", text, edited, got, want)
		}
		if strings.Contains(edited, "# mine") != strings.Contains(text, "# mine") || string(must(os.ReadFile(path+".before-clock"))) != text {
			t.Errorf("%q became %q, and lost its comment or its original", text, edited)
		}
		check(t, c.Close())
	}
}

func TestSettingsThatCannotBeChangedGetARemedy(t *testing.T) {
	dir, path := restore(t), filepath.Join(t.TempDir(), "mine.toml")
	check(t, os.WriteFile(path, []byte("game = 'dungeon'"), 0o600))
	check(t, os.Mkdir(path+".before-clock", 0o700))
	options, proposal := contest.Options{Dir: dir, Games: games, Config: path}, filepath.Join(dir, "contest.toml.upgraded")
	if _, err := contest.Open(t.Context(), options); err == nil || !strings.Contains(err.Error(), "copy "+proposal) {
		t.Fatalf("got %v", err)
	}
	check(t, os.Rename(proposal, path))
	c := must(contest.Open(t.Context(), options))
	defer c.Close()
	if step := c.Info().Clock.StepMs; step != 100 {
		t.Errorf("the step is %d ms", step)
	}
}

// testdata/two-epochs.tar.gz is a backup that the first release made, of a ladder of farm's house bots. That
// release rated greedy 1586.1 with turns = 3, and then 1741.6 with turns = 30.
func TestAReleasedContestsEarlierRatingsComeBack(t *testing.T) {
	dir := t.TempDir()
	must(backup.Restore(bytes.NewReader(must(os.ReadFile("testdata/two-epochs.tar.gz"))), dir))
	path := filepath.Join(dir, "contest.toml")
	for _, want := range []struct {
		epoch int
		elo   float64
	}{{2, 1741.6}, {1, 1586.1}} {
		c := must(contest.Open(t.Context(), contest.Options{Dir: dir, Games: engine.Games{engine.New(farm.Def(), farmhouse.Bots(), nil)}}))
		if board := c.Ladder.Leaderboard(); board.Epoch != want.epoch || board.Standings[0].Elo != want.elo {
			t.Errorf("the leaderboard is %+v, want %+v", board, want)
		}
		check(t, c.Close())
		check(t, os.WriteFile(path, bytes.Replace(must(os.ReadFile(path)), []byte("turns = 30"), []byte("turns = 3"), 1), 0o600))
	}
}

func TestAReleasedContestsBotsAreMeasured(t *testing.T) {
	dir := restore(t)
	c := must(open(t, dir))
	defer c.Close()
	admin := must(c.Auth.Authenticate(t.Context(), string(must(os.ReadFile(filepath.Join(dir, auth.AdminTokenFile))))))
	for team := range pushed {
		v := must(c.Submissions.Get(t.Context(), admin, team, 1))
		if want := must(datadir.UnpackedSize(filepath.Join(dir, datadir.BotFile(v.Hash)))); want == 0 || v.UnpackedBytes != want {
			t.Errorf("%s has %d bytes unpacked, want %d", team, v.UnpackedBytes, want)
		}
	}
}

func TestABackupHoldsAMapFromOutsideItsFolder(t *testing.T) {
	dir, outside := restore(t), filepath.Join(t.TempDir(), "map.txt")
	check(t, must(open(t, dir)).Close())
	check(t, os.Rename(filepath.Join(dir, "final.txt"), outside))
	check(t, os.WriteFile(filepath.Join(dir, "contest.toml"), []byte("game = 'dungeon'\nmap = '"+outside+"'"), 0o600))
	c := must(open(t, dir))
	defer c.Close()
	var packed bytes.Buffer
	admin := must(c.Auth.Authenticate(t.Context(), string(must(os.ReadFile(filepath.Join(dir, auth.AdminTokenFile))))))
	check(t, c.Backup.Write(t.Context(), admin, false, &packed, nil))
	check(t, os.Remove(outside))
	dir = t.TempDir()
	must(backup.Restore(&packed, dir))
	restored := must(open(t, dir))
	defer restored.Close()
	if got, want := restored.Info().Rules, c.Info().Rules; !bytes.Equal(got, want) {
		t.Errorf("the rules are %s, want %s", got, want)
	}
}
