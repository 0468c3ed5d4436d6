package batch_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var toyGame = engine.New(toy.Def(), toy.House(), nil)

// children are the programs that the test binary can be run as.
var children = map[string]func([]string){
	"bout":  runBout,
	"crash": func([]string) {},
	"fail":  func([]string) { fmt.Println("line 3: oops"); os.Exit(1) },
	// taker takes the number of coins in a file, which it reads afresh for every step.
	"taker": func(args []string) {
		reusableBot(func(*message) int {
			text, _ := os.ReadFile(args[0])
			coins, _ := strconv.Atoi(string(text))
			return coins
		})
	},
	// picky's moves depend on its seed, its rules, and all the names. It dawdles if it is given a time.
	"picky": func(args []string) {
		reusableBot(func(m *message) int {
			if pause, err := time.ParseDuration(args[0]); err == nil {
				time.Sleep(pause)
			}
			hash := fnv.New32a()
			fmt.Fprint(hash, args[0], m.Seed, m.Players, m.Rules, m.Clock, m.Step)
			return int(hash.Sum32() >> 8 % 4)
		})
	},
}

func TestMain(m *testing.M) { testbot.Main(m, children) }

func runBout(args []string) {
	os.Args = append(os.Args[:1], args...)
	bout.Main(bout.NewGame(toy.Def(), toy.House(), nil))
}

// installedBot is testbot.Bot as a program on PATH, which a run does not copy. The test binary is some 50 MB.
func installedBot(t *testing.T, child string, args ...string) string {
	argv := testbot.Argv(child, args...)
	t.Setenv("PATH", filepath.Dir(argv[0])+string(os.PathListSeparator)+os.Getenv("PATH"))
	return strings.Join(append([]string{filepath.Base(argv[0])}, argv[1:]...), " ")
}

// message holds the latest value of each key that a bot has been sent.
type message struct {
	Type         string
	Step, Seed   int
	Players      []string
	Rules, Clock any
}

func reusableBot(take func(*message) int) {
	var m message
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		_ = json.Unmarshal(lines.Bytes(), &m)
		switch m.Type {
		case "start":
			fmt.Println(`{"ready":true,"reusable":true}`)
		case "step":
			fmt.Printf(`{"step":%d,"action":{"take":%d}}`+"\n", m.Step, take(&m))
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// words splits command-line text at its spaces, and adds more words as they are.
func words(text string, more ...string) []string { return append(strings.Fields(text), more...) }

func mustRun(t *testing.T, args []string, more ...string) string {
	t.Helper()
	return bouttest.MustRun(t, toyGame, slices.Concat(args, more)...)
}

func wantFailure(t *testing.T, status int, args []string, parts ...string) {
	t.Helper()
	output := bouttest.Run(t, toyGame, args...)
	noResult := output.Stdout == ""
	if slices.Contains(args, "--json") {
		printed := decode[map[string]any](t, output.Stdout)
		noResult = len(printed) == 1 && printed["error"] != nil
	}
	if output.Status != status || !noResult || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(output.Stderr, part) }) {
		t.Errorf("bout %q: want exit %d and %q, got %v", args, status, parts, output)
	}
}

func decode[T any](t *testing.T, text string) (v T) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &v))
	return v
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}

func entries(t *testing.T, dir string) (all []runfolder.Entry) {
	t.Helper()
	for line := range strings.Lines(read(t, dir, "matches.jsonl")) {
		all = append(all, decode[runfolder.Entry](t, line))
	}
	return all
}

// outcomes lists a folder's matches, without their order and their timings.
func outcomes(t *testing.T, dir string) (all []string) {
	t.Helper()
	for _, e := range entries(t, dir) {
		all = append(all, fmt.Sprint(e.ID, e.Names(), e.Seed, e.Checksum, e.Fingerprint, e.Replay))
	}
	slices.Sort(all)
	return all
}

// folderBot makes a bot that takes as many coins as the file "coins" in its folder says: two.
func folderBot(t *testing.T, name string) string {
	t.Helper()
	return manifestBot(t, name, map[string][]string{"run": testbot.Argv("taker", "coins")})
}

func manifestBot(t *testing.T, name string, commands map[string][]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	check(t, os.Mkdir(dir, 0o755))
	var manifest []byte
	for _, key := range []string{"build", "run"} {
		if argv := commands[key]; argv != nil {
			list, err := json.Marshal(argv)
			check(t, err)
			manifest = fmt.Appendf(manifest, "%s = %s\n", key, list)
		}
	}
	check(t, os.WriteFile(filepath.Join(dir, "bout.toml"), manifest, 0o644))
	check(t, os.WriteFile(filepath.Join(dir, "coins"), []byte("2"), 0o644))
	return dir
}
