package starters_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/bouttest"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/starters"
)

// recipes run a starter, and a bare loop that parses each line and writes a reply with the language's own JSON.
var recipes = map[string]struct{ build, run, bare []string }{
	"python": {nil, []string{"python3", "bot.py"}, []string{"python3", "-c", `import json, sys
for line in sys.stdin: print(json.dumps({"step": json.loads(line).get("step"), "action": None}), flush=True)`}},
	"javascript": {nil, []string{"node", "bot.js"}, []string{"node", "-e", `require("readline").createInterface({input: process.stdin})
.on("line", (line) => process.stdout.write(JSON.stringify({step: JSON.parse(line).step, action: null}) + "\n"))`}},
	"go":   {[]string{"go", "build", "-o", "./", "./..."}, []string{"./bot"}, []string{"./bare"}},
	"java": {[]string{"javac", "Bot.java"}, []string{"java", "-XX:+UseSerialGC", "Bot"}, nil},
	"cpp":  {[]string{"g++", "-O2", "-std=c++17", "-o", "bot", "bot.cpp"}, []string{"./bot"}, nil},
}

const bareGo = `package main
import ("bufio"; "encoding/json"; "os")
func main() {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Buffer(nil, 1<<24); lines.Scan(); {
		var m map[string]any
		json.Unmarshal(lines.Bytes(), &m)
		json.NewEncoder(os.Stdout).Encode(map[string]any{"step": m["step"], "action": nil})
	}
}`

// BenchmarkProtocol feeds the lines of a greedy match, over and over, to a starter that only passes.
// It reports the process's CPU time: to start and stop, for each of the first steps, and for each of
// three times as many more, by when a JIT has done its work.
func BenchmarkProtocol(b *testing.B) {
	const steps = 5000
	for _, g := range shipped {
		for _, language := range starters.Languages() {
			b.Run(g.Name+"/"+language, func(b *testing.B) {
				recipe, dir := recipes[language], passingStarter(b, g, language)
				if recipe.build != nil {
					cpuTime(b, dir, recipe.build, nil)
				}
				replay := filepath.Join(b.TempDir(), "match.bout")
				bouttest.Play(b, g, "house:greedy", "house:greedy", "--seed", "1", "--replay", replay)
				feed := []byte(bouttest.MustRun(b, g, "replay", "feed", replay, "--seat", "0"))
				perMatch := bytes.Count(feed, []byte("\n")) - 2
				feed = bytes.Repeat(feed, steps/perMatch)
				played := steps / perMatch * perMatch
				for prefix, argv := range map[string][]string{"": recipe.run, "bare-": recipe.bare} {
					if argv != nil {
						start := min(cpuTime(b, dir, argv, nil), cpuTime(b, dir, argv, nil))
						all := min(cpuTime(b, dir, argv, feed), cpuTime(b, dir, argv, feed))
						b.ReportMetric(start.Seconds()*1e3, prefix+"ms/start")
						b.ReportMetric((all-start).Seconds()*1e6/float64(played), prefix+"µs/step")
						longer := cpuTime(b, dir, argv, bytes.Repeat(feed, 4))
						b.ReportMetric((longer-all).Seconds()*1e6/float64(3*played), prefix+"warm-µs/step")
					}
				}
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

func passingStarter(b *testing.B, g *engine.Game, language string) string {
	b.Helper()
	botless := *g
	botless.Files = bareGame.Files
	dir := newStarter(b, &botless, language)
	check(b, os.MkdirAll(filepath.Join(dir, "baseline", "bare"), 0o755))
	writeFile(b, dir, "baseline/bare/main.go", bareGo)
	return dir
}

func cpuTime(b *testing.B, dir string, argv []string, input []byte) time.Duration {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, bytes.NewReader(input), io.Discard, os.Stderr
	check(b, cmd.Run())
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}
