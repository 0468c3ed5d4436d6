package upgrade_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/backup"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
)

var games = engine.Games{engine.New(dungeon.Def(), house.Bots(), nil)}

// pushed holds the hashes of the files in testdata/old-encodings.tar.gz, by team. It is a backup that
// the first release made. Its contest.toml is Windows-1252, the ladder's map Latin-1, and the final's
// UTF-16BE with no mark. Each bot's bout.toml runs "sh zoë.sh": in Latin-1, in UTF-16LE with no mark
// (in a zip), and in UTF-8.
var pushed = map[string]string{
	"latin": "1eff1a7e7565d196a18e09ff658d0f70bc04adb6c72e3ffe8444f19b5f5c554b",
	"wide":  "679dc8d8328b7786862509221826479d92b87dd418bcfde137f589ce0ff6c7e6",
	"plain": "fe4c974cc8aab0872af04d3fc7c443d158b925a2d66197f924bbce8321324831",
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func restore(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(backup.Restore(bytes.NewReader(must(os.ReadFile("testdata/old-encodings.tar.gz"))), dir))
	return dir
}

func open(t *testing.T, dir string) (*contest.Contest, error) {
	return contest.Open(t.Context(), contest.Options{Dir: dir, Games: games})
}

func TestAReleasedContestKeepsItsSettingsMapsAndBots(t *testing.T) {
	t.Setenv("BOUT_CACHE", t.TempDir())
	dir := restore(t)
	settingsBefore := must(os.ReadFile(filepath.Join(dir, "contest.toml")))
	c := must(open(t, dir))
	defer c.Close()
	if info := c.Info(); info.Title != "Café € cup" || info.Epoch != 1 {
		t.Errorf("the title is %q and the ratings' epoch %d, want the same as before", info.Title, info.Epoch)
	}
	ladder, final := string(c.Settings().Terms.Rules), string(c.Settings().Finals[0].Terms.Rules)
	if !strings.Contains(ladder, `"#..#H#..#"`) || !strings.Contains(final, `"#..#.#..#"`) {
		t.Errorf("the rules lack their maps:\n%s\n%s", ladder, final)
	}
	if kept := must(os.ReadFile(filepath.Join(dir, "contest.toml.before-utf-8"))); !bytes.Equal(kept, settingsBefore) {
		t.Errorf("the original settings were kept as %q", kept)
	}
	admin := must(c.Auth.Authenticate(t.Context(), strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dir, auth.AdminTokenFile)))))))
	for team, oldHash := range pushed {
		version := must(c.Submissions.Get(t.Context(), admin, team, 1))
		stored := must(os.ReadFile(filepath.Join(dir, datadir.BotFile(version.Hash))))
		if fmt.Sprintf("%x", sha256.Sum256(stored)) != version.Hash || int64(len(stored)) != version.Bytes {
			t.Errorf("%s: the stored file does not match %+v", team, version)
		}
		if converted := team != "plain"; converted != (version.Hash != oldHash) {
			t.Errorf("%s: the hash went from %s to %s", team, oldHash, version.Hash)
		} else if converted {
			must(os.Stat(filepath.Join(dir, datadir.BotFile(oldHash)+".before-utf-8")))
		}
		source, err := c.Submissions.Resolve(t.Context(), games[0], version.Hash)
		if err != nil || strings.Join(source.Launch.Run, " ") != "sh zoë.sh" {
			t.Errorf("%s: got %+v, %v", team, source, err)
		}
	}
}

func TestADamagedOrMissingBotDoesNotStopTheUpgrade(t *testing.T) {
	dir := restore(t)
	check(t, os.Truncate(filepath.Join(dir, datadir.BotFile(pushed["latin"])), 300))
	check(t, os.Remove(filepath.Join(dir, datadir.BotFile(pushed["wide"]))))
	check(t, must(open(t, dir)).Close())
}

func TestAFailedUpgradeIsTakenUpAgain(t *testing.T) {
	dir := restore(t)
	obstacle := filepath.Join(dir, "final.txt.before-utf-8")
	check(t, os.Mkdir(obstacle, 0o700))
	if _, err := open(t, dir); err == nil || !strings.Contains(err.Error(), "final.txt is not UTF-8, and could not be converted") {
		t.Fatalf("got %v", err)
	}
	check(t, os.Remove(obstacle))
	check(t, must(open(t, dir)).Close())
}

func TestNothingIsGuessedAfterwardsOrInANewContest(t *testing.T) {
	upgraded, fresh := restore(t), t.TempDir()
	check(t, os.WriteFile(filepath.Join(fresh, "contest.toml"), []byte("game = 'dungeon'\n"), 0o600))
	for _, dir := range []string{upgraded, fresh} {
		check(t, must(open(t, dir)).Close())
		check(t, os.WriteFile(filepath.Join(dir, "contest.toml"), []byte("game = 'dungeon'\ntitle = 'Caf\xe9'\n"), 0o600))
		if _, err := open(t, dir); !errors.Is(err, fileio.ErrNotUTF8) || !strings.Contains(err.Error(), "contest.toml:2:") {
			t.Errorf("got %v, want a refusal of line 2", err)
		}
	}
}
