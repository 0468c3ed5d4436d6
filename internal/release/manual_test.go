package release_test

import (
	"archive/zip"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// situation is what a page takes its reader to have.
type situation struct {
	needs []string
	// before maps the start of a line of the page to a script that goes ahead of it. With "" the script goes first.
	before map[string]string
}

const (
	aBot     = "bout new farm mybot --lang python\n"
	aFileBot = aBot + "cp mybot/protocol.py mybot/game.py .; cp mybot/bot.py mybot.py\n"
	aReplay  = "bout play farm house:greedy house:random --seed 1 --replay match.bout\n"
	aContest = "bout serve --game farm --data contest/\n"
)

var (
	python    = []string{"python3", "cp"}
	sandboxed = []string{"python3", "cp", "bwrap"}
)

var situations = map[string]situation{
	"README.md": {needs: python},
	"docs/api.md": {[]string{"python3", "bwrap", "curl"}, map[string]string{
		"":                            aBot + "zip-folder mybot bot.zip\n" + aContest + "export BOUT_SERVER=" + exampleServer,
		"curl $BOUT_SERVER/api/v1/me": "export BOUT_TOKEN=$(token-of ann)",
	}},
	"docs/by-hand.md": {python, map[string]string{"": aFileBot + aReplay +
		"bout new farm v1 --lang python\nbout play farm house:idle house:idle --replay results/1.bout"}},
	"docs/competing.md": {sandboxed, map[string]string{"": aContest}},
	"docs/debugging.md": {nil, map[string]string{"": aReplay}},
	"docs/organising.md": {sandboxed, map[string]string{"bout admin freeze": aBot +
		"for team in ann bob; do bout register $team --server " + exampleServer + "; bout push mybot --wait; done\n" +
		"bout login --server " + exampleServer + " --token ADMIN_TOKEN"}},
	"docs/roster.md": {nil, map[string]string{"": "bout serve --game farm --data contest/ --workers 0\n" +
		"bout login --server " + exampleServer + " --token ADMIN_TOKEN\n" +
		`printf "team,member,tags\nNull Pointers,Ada,\nO'Brien's Bots,Sam,open\n" >teams.csv`}},
	"docs/sandbox.md":  {sandboxed, map[string]string{"": "bout new farm theirs --lang python"}},
	"docs/starters.md": {needs: python},
	"docs/tournaments.md": {sandboxed, map[string]string{"": aFileBot + "cp mybot.py cy.py\n" +
		"for bot in ann bob class/dee class/eve; do bout new farm $bot --lang python; done"}},
	"docs/viewer.md": {python, map[string]string{"": aFileBot + aReplay + "bout play farm house:idle house:idle --replay results/1.bout"}},
	"docs/workers.md": {sandboxed, map[string]string{"": "bout serve --game farm --data contest/ --workers 0\n" +
		"for bot in ann bob; do bout new farm entries/$bot --lang python; done"}},
	"games/farm/legacy/README.md":      {nil, map[string]string{"": aReplay}},
	"games/galapagos/legacy/README.md": {nil, map[string]string{"": "bout play galapagos house:greedy house:idle --replay match.bout"}},
}

// testedElsewhere are the pages whose own tests also check what the commands print.
var testedElsewhere = []string{"docs/tuning.md", "docs/tutorial.md", "docs/forward-model.md", "docs/new-game.md", "docs/go-games.md", "docs/learning.md"}

// notRun matches the lines that this test leaves out.
var notRun = regexp.MustCompile(strings.Join([]string{
	`^sudo |/sys/fs/cgroup`,                          // They change the machine.
	`^go (test|build|install) `,                      // They need the clone, and .ci/run does their like.
	`^goreleaser |^\.ci/|^git `,                      // The same.
	`^go run \./cmd/benchmark|/shot`,                 // Tools for developers, with tests of their own.
	`path/to/|testClients/|RIVAL|legacy:(\./|java )`, // They play other people's bots.
}, "|"))

func TestTheManualsCommandsRun(t *testing.T) {
	for _, page := range pages(t) {
		var lines []string
		for _, block := range fenced.FindAllStringSubmatch(read(t, repository, page), -1) {
			if block[1] == "sh" {
				lines = append(lines, strings.Split(strings.ReplaceAll(strings.TrimSpace(block[2]), "\\\n", ""), "\n")...)
			}
		}
		if lines = slices.DeleteFunc(lines, notRun.MatchString); len(lines) == 0 || slices.Contains(testedElsewhere, page) {
			continue
		}
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			s := situations[page]
			testbot.Need(t, s.needs...)
			r := newReader(t)
			r.run(s.before[""])
			for _, line := range lines {
				for start, script := range s.before {
					if start != "" && strings.HasPrefix(line, start) {
						r.run(script)
					}
				}
				r.run(strings.Replace(line, "go run ./cmd/bout", "bout", 1))
			}
		})
	}
}

const exampleServer = "http://contest.example:8080"

// reader types a page's commands into one shell.
type reader struct {
	*user
	shell  *interp.Runner
	output testbot.Output
	server string
}

func newReader(t *testing.T) *reader {
	r := &reader{user: newUser(t)}
	r.shell = must(interp.New(interp.Dir(r.dir), interp.Env(expand.ListEnviron(r.env...)), interp.Params("-e"),
		interp.StdIO(nil, &r.output, &r.output), interp.ExecHandlers(r.adapt)))
	return r
}

func (r *reader) run(script string) {
	r.Helper()
	program, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err == nil {
		err = r.shell.Run(r.Context(), program)
	}
	if err != nil {
		r.Fatalf("%s: %v\n%s", script, err, &r.output)
	}
}

// adapt fills in placeholders, keeps runs short, and leaves servers running.
func (r *reader) adapt(run interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		for i, arg := range args {
			args[i] = r.fillIn(arg)
		}
		switch command := strings.Join(args[:min(2, len(args))], " "); {
		case args[0] == "zip-folder":
			return zipFolder(filepath.Join(r.dir, args[1]), filepath.Join(r.dir, args[2]))
		case args[0] == "token-of":
			token := regexp.MustCompile(`"team":"` + args[1] + `",[^}]*"token":"(.*?)"`).FindStringSubmatch(r.output.String())
			_, err := fmt.Fprint(interp.HandlerCtx(ctx).Stdout, token[1])
			return err
		case args[0] == "curl":
			args = append(args, "--fail-with-body", "--silent", "--noproxy", "*")
		case command == "bout serve":
			r.server = r.serve(args[1:]...)
			return wantPage(r.server)
		case command == "bout worker":
			r.start(takingJobs, args[1:]...)
			return nil
		case slices.Contains(args, "human") || slices.Contains(args, "ann=human"):
			return wantPage(r.start(address, append(args[1:], "--no-open", "--listen", "127.0.0.1:0")...))
		case command == "bout view" || command == "bout ceremony" || slices.Contains(args, "--view"):
			return wantPage(r.start(address, append(args[1:], "--no-open")...))
		case command == "bout compare" || command == "bout tournament":
			args = append(args, "--games", "2")
		case command == "bout tune" && !slices.Contains(args, "--seed"): // With a seed, the page shows its result.
			args = append(args, "--games", "16")
		}
		return run(ctx, args)
	}
}

func (r *reader) fillIn(arg string) string {
	if file, ok := map[string]string{"TOKEN": "worker.token", "ADMIN_TOKEN": "admin.token"}[arg]; ok {
		return strings.TrimSpace(read(r.T, r.dir, "contest", file))
	}
	return strings.ReplaceAll(arg, exampleServer, r.server)
}

func wantPage(url string) error {
	answer, err := http.Get(url) //nolint:bodyclose // readAll closes it.
	if err != nil {
		return err
	}
	if page := readAll(answer.Body); answer.StatusCode != http.StatusOK || !strings.Contains(page, "<html") {
		return fmt.Errorf("%s answers %s: %.300s", url, answer.Status, page)
	}
	return nil
}

func zipFolder(dir, to string) error {
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	defer file.Close()
	w := zip.NewWriter(file)
	if err := w.AddFS(os.DirFS(dir)); err != nil {
		return err
	}
	return w.Close()
}
