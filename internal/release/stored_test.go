package release_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

var released = filepath.Join(repository, "testdata", "released")

// forEachRelease gives check a user who has a copy of what a release stored.
func forEachRelease(t *testing.T, check func(*user)) {
	for _, answers := range matching(t, released, "*", "answers") {
		stored := filepath.Dir(answers)
		t.Run(filepath.Base(stored), func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			if err := os.CopyFS(u.dir, os.DirFS(stored)); err != nil {
				t.Fatal(err)
			}
			check(u)
		})
	}
}

func matching(t *testing.T, pattern ...string) []string {
	t.Helper()
	paths := must(filepath.Glob(filepath.Join(pattern...)))
	if len(paths) == 0 {
		t.Fatal("nothing matches", filepath.Join(pattern...))
	}
	return paths
}

func decode(text string) (value any) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(fmt.Sprintf("%v: %.300s", err, text))
	}
	return value
}

// wantAnswers repeats the commands whose answers were stored under a prefix.
func (u *user) wantAnswers(prefix string, flags ...string) {
	u.Helper()
	for _, file := range matching(u.T, u.dir, "answers", prefix+"-*.txt") {
		command, answer, _ := strings.Cut(read(u.T, file), "\n")
		now := u.bout(slices.Concat(strings.Fields(command), flags, []string{"--json"})...)
		for _, loss := range losses("", decode(answer), decode(now)) {
			u.Errorf("bout %s: %s", command, loss)
		}
	}
}

// losses lists what was in a JSON value and is now gone or different. Added keys are no loss.
func losses(path string, was, now any) (lost []string) {
	switch was := was.(type) {
	case map[string]any:
		if now, ok := now.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(was)) {
				lost = append(lost, losses(path+"."+key, was[key], now[key])...)
			}
			return lost
		}
	case []any:
		if now, ok := now.([]any); ok && len(now) == len(was) {
			for i := range was {
				lost = append(lost, losses(fmt.Sprintf("%s[%d]", path, i), was[i], now[i])...)
			}
			return lost
		}
	case float64:
		// Ratings are fitted with functions whose last bits differ between CPUs.
		if now, ok := now.(float64); ok && max(now-was, was-now) < 1e-6 {
			return nil
		}
	default:
		if was == now {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %.200v, and is now %.200v", path, fmt.Sprint(was), fmt.Sprint(now))}
}

func TestALossIsNoticed(t *testing.T) {
	for _, empty := range []string{`[]`, `{}`} {
		if len(losses("", decode(empty), nil)) != 1 {
			t.Errorf("%s may become null", empty)
		}
	}
	const was = `{"a":[1,{"b":"x"}]}`
	for now, want := range map[string]int{
		`{"a":[1,{"b":"x","c":0}],"d":0}`: 0, `{"a":[2,{}]}`: 2, `{"a":[1]}`: 1, `{}`: 1, `{"a":["1",{"b":["x"]}]}`: 2,
	} {
		if got := losses("", decode(was), decode(now)); len(got) != want {
			t.Errorf("from %s to %s: got %q, want %d losses", was, now, got, want)
		}
	}
}

// wantWhole reads every frame of a replay, draws it, and plays it again unless its game has changed since.
func (u *user) wantWhole(replay string) {
	u.Helper()
	lines := strings.Split(strings.TrimSpace(u.bout("replay", "export", replay, "--format", "jsonl", "-o", "-")), "\n")
	header, last := decode(lines[0]).(map[string]any), decode(lines[len(lines)-1]).(map[string]any)
	if steps := int(header["steps"].(float64)); len(lines) < steps+3 || last["type"] != "end" {
		u.Errorf("%s has %d steps, but %d lines, the last of type %v", replay, steps, len(lines), last["type"])
	}
	if u.playsAlike(header) {
		u.bout("replay", "verify", replay)
	}
}

func (u *user) playsAlike(result map[string]any) bool {
	if u.versions == nil {
		u.versions = decode(u.bout("version", "--json")).(map[string]any)["games"].(map[string]any)
	}
	return u.versions[result["game"].(string)] == result["gameVersion"]
}

func TestStoredReplaysOpenWhole(t *testing.T) {
	forEachRelease(t, func(u *user) {
		u.wantAnswers("replay")
		for _, replay := range matching(u.T, u.dir, "replays", "*.bout") {
			u.wantWhole(replay)
			if page := u.bout("replay", "export", replay, "--format", "html", "-o", "-"); !strings.Contains(page, "<canvas") {
				u.Errorf("%s exports as %.300s", replay, page)
			}
		}
	})
}

func TestStoredRunsOpenWhole(t *testing.T) {
	forEachRelease(t, func(u *user) {
		resumable := true
		for _, run := range []string{"tournament", "comparison"} {
			for line := range strings.Lines(read(u.T, u.dir, run, "matches.jsonl")) {
				result := decode(line).(map[string]any)
				u.wantWhole(filepath.Join(run, result["replay"].(string)))
				resumable = resumable && u.playsAlike(result)
			}
			if err := wantPage(u.start(address, "view", run, "--no-open")); err != nil {
				u.Error(err)
			}
		}
		if !resumable {
			return
		}
		before := read(u.T, u.dir, "tournament", "matches.jsonl")
		u.wantAnswers("run")
		if after := read(u.T, u.dir, "tournament", "matches.jsonl"); after != before {
			u.Errorf("resuming a finished tournament changed its results to\n%s", after)
		}
	})
}

// openContest serves a data folder, and returns the flags of a team and of the organiser.
func (u *user) openContest(data, workers string) (team, admin []string) {
	server := u.serve("serve", "--data", data, "--workers", workers)
	as := func(file ...string) []string {
		return []string{"--server", server, "--token", strings.TrimSpace(read(u.T, u.dir, filepath.Join(file...)))}
	}
	return as("team.token"), as(data, "admin.token")
}

func TestAStoredContestAndItsBackupOpenWhole(t *testing.T) {
	forEachRelease(t, func(u *user) {
		u.bout("admin", "restore", "backup.tar.gz", "--data", "restored")
		for _, data := range []string{"contest", "restored"} {
			team, admin := u.openContest(data, "0")
			u.wantAnswers("team", team...)
			u.wantAnswers("admin", admin...)
			downloads := "from-" + data
			u.bout(append([]string{"download", "--all", "-o", downloads}, team...)...)
			for _, replay := range matching(u.T, u.dir, downloads, "*.bout") {
				u.wantWhole(replay)
			}
			u.bout(append([]string{"download", "--source", "--version", "2", "-o", downloads + ".tar.gz"}, team...)...)
			if info := must(fs.Stat(os.DirFS(u.dir), downloads+".tar.gz")); info.Size() < 1000 {
				u.Errorf("the stored source has %d bytes", info.Size())
			}
		}
	})
}

// The stored bots are starters, so this also holds the protocol to what they were written for.
func TestAStoredContestsBotsPlayOn(t *testing.T) {
	testbot.Need(t, "python3", "bwrap")
	forEachRelease(t, func(u *user) {
		team, _ := u.openContest("contest", "1")
		result := decode(u.bout(append([]string{"challenge", "bob", "--wait", "--json"}, team...)...))
		for _, loss := range losses("", decode(`{"state":"done","players":[{"status":"ok","rejected":0},{"status":"ok","rejected":0}]}`), result) {
			u.Error(loss)
		}
	})
}
