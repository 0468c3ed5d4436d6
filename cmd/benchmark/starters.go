package main

import (
	"bytes"
	"embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/scaffold/starters"
)

// kit is a language that has a starter, with the programs that it is measured against.
type kit struct {
	language, title, tool, file string
	// interpreter answers one line and waits. A compiled language has none.
	interpreter string
	// roundTrip parses each line, and answers with the language's own JSON, if it has one.
	roundTrip string
}

// kits starts with Python, which is the baseline of the languages that have no JSON.
var kits = []kit{
	{"python", "Python", "python3", "bare.py", `import sys
print(sys.stdin.readline(), end="", flush=True)
sys.stdin.read()`, `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] != "end":
        sys.stdout.write(json.dumps({"step": message.get("step"), "action": None}) + "\n")
        sys.stdout.flush()`},
	{"javascript", "JavaScript", "node", "bare.cjs", `const fs = require("fs");
fs.writeSync(1, "\n");
fs.readFileSync(0);`, `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type !== "end") process.stdout.write(JSON.stringify({ step: message.step, action: null }) + "\n");
});`},
	{"go", "Go", "go", "bare.go", "", `package main
import ("bufio"; "encoding/json"; "os")
func main() {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Buffer(nil, 1<<24); lines.Scan(); {
		var message map[string]any
		if json.Unmarshal(lines.Bytes(), &message); message["type"] != "end" {
			json.NewEncoder(os.Stdout).Encode(map[string]any{"step": message["step"], "action": nil})
		}
	}
}`},
	{"java", "Java", "javac", "Bare.java", `public class Bare {
    public static void main(String[] args) throws Exception {
        System.out.println();
        System.in.readAllBytes();
    }
}`, ""},
	{"cpp", "C++", "g++", "", "", ""},
}

const (
	// startAllowance is what a starter may add to its interpreter's start, in milliseconds.
	startAllowance = 20
	// reuses is the number of matches that a JVM plays before the one that counts as warm.
	reuses = 10
)

// measureStarters plays seat 0's side of a greedy match to each starter, with a bot file that passes.
func measureStarters(b *bench) error {
	if _, err := cpuOfRunning(os.Getpid()); err != nil {
		return err
	}
	for _, g := range games() {
		if err := measureKits(b, g, kits); err != nil {
			return err
		}
	}
	return nil
}

func measureKits(b *bench, g *engine.Game, kits []kit) error {
	_, recordings, err := recordSeeds(b.ctx, g, "greedy", 1)
	if err != nil {
		return err
	}
	var all []*contenders
	for _, k := range kits {
		if _, err := exec.LookPath(k.tool); err != nil {
			b.report(row{figure: g.Name + ": " + k.title + " starter", skipped: k.tool + " is not installed"})
			continue
		}
		c, err := k.build(b, g)
		if err != nil {
			return err
		}
		all = append(all, c)
	}
	// Taking turns spreads the machine's changes of pace over a figure and its baseline alike.
	for range b.size(7) {
		for _, c := range all {
			for _, p := range []*timedBot{c.starter, c.interpreter, c.roundTrip} {
				if err := p.run(b, recordings[0]); err != nil {
					return fmt.Errorf("%s in %s: %w", g.Name, c.title, err)
				}
			}
		}
	}
	var python float64
	for _, c := range all {
		if c.language == "python" {
			python = median(c.starter.firstSteps)
		}
		c.report(b, g.Name+": "+c.title+" starter, ", python)
	}
	return nil
}

// contenders are a kit's programs, built. Those that it does not have are nil.
type contenders struct {
	language, title                 string
	starter, interpreter, roundTrip *timedBot
}

func (k kit) build(b *bench, g *engine.Game) (*contenders, error) {
	botless := *g
	botless.Files = embed.FS{}
	starter, err := starters.New(&botless, k.language)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(b.dir, "starters", g.Name, k.language)
	if err := starter.Write(filepath.Join(dir, "starter")); err != nil {
		return nil, err
	}
	c, matches := &contenders{language: k.language, title: k.title}, 1
	if k.language == "java" {
		matches += b.size(reuses)
	}
	if c.starter, err = newTimedBot(b, g, filepath.Join(dir, "starter"), matches); err != nil {
		return nil, err
	}
	if c.interpreter, err = k.buildBare(b, g, filepath.Join(dir, "interpreter"), k.interpreter, 0); err != nil {
		return nil, err
	}
	c.roundTrip, err = k.buildBare(b, g, filepath.Join(dir, "json"), k.roundTrip, 1)
	return c, err
}

func (k kit) buildBare(b *bench, g *engine.Game, dir, text string, matches int) (*timedBot, error) {
	if text == "" {
		return nil, nil
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, k.file), []byte(text), 0o644); err != nil {
		return nil, err
	}
	return newTimedBot(b, g, filepath.Join(dir, k.file), matches)
}

func (c *contenders) report(b *bench, prefix string, python float64) {
	start := row{figure: prefix + "CPU to start", value: median(c.starter.starts), unit: "ms"}
	if c.interpreter != nil {
		start.baseline, start.against = median(c.interpreter.starts), "the bare interpreter"
	}
	start.target = atMost(start.baseline + startAllowance)
	b.report(start)

	step := row{figure: prefix + "CPU per step", value: median(c.starter.firstSteps), unit: "µs"}
	if c.roundTrip != nil {
		step.baseline, step.against, step.target = median(c.roundTrip.firstSteps), "a bare JSON loop", atMostTimes(2)
	} else if python != 0 {
		step.baseline, step.against, step.target = python, "Python's starter", atMostTimes(1)
	}
	b.report(step)
	if c.starter.matches > 1 {
		step.figure, step.value = prefix+"the same when reused", median(c.starter.lastSteps)
		b.report(step)
	}
}

// timedBot gathers a program's CPU times: the milliseconds until its first answer, and the
// microseconds for each step of its first match and of its last.
type timedBot struct {
	command                       sandbox.Command
	matches                       int
	starts, firstSteps, lastSteps []float64
}

// newTimedBot builds a bot as bout does, so that it has the same compiler's and interpreter's flags.
func newTimedBot(b *bench, g *engine.Game, path string, matches int) (*timedBot, error) {
	source, err := bot.Resolve(g, path)
	if err != nil {
		return nil, err
	}
	built, err := source.Build(b.ctx, io.Discard)
	if err != nil {
		return nil, err
	}
	return &timedBot{command: built.Command, matches: matches}, nil
}

// run takes one sample, in a new process. It does nothing for a nil bot.
func (t *timedBot) run(b *bench, r *recording) error {
	if t == nil {
		return nil
	}
	cmd := exec.CommandContext(b.ctx, t.command.Argv[0], t.command.Argv[1:]...)
	cmd.Dir, cmd.Env = t.command.Dir, append(append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1"), t.command.Env...)
	p, err := startPeer(cmd)
	if err != nil {
		return err
	}
	t.starts = append(t.starts, millis(startMatch(p, r)))
	for n := range t.matches {
		cost := playSteps(p, r)
		if n == 0 {
			t.firstSteps = append(t.firstSteps, cost)
		}
		if p.send(r.ends[0]); n == t.matches-1 {
			t.lastSteps = append(t.lastSteps, cost)
		} else {
			startMatch(p, r)
		}
	}
	return p.close()
}

// startMatch returns all the CPU time that the bot has used by when it is ready.
func startMatch(p *peer, r *recording) time.Duration {
	p.send(r.starts[0])
	p.receive()
	return cpuOfPeer(p)
}

// playSteps returns the microseconds of CPU for each step.
func playSteps(p *peer, r *recording) float64 {
	before, steps := cpuOfPeer(p), 0
	for _, step := range r.steps {
		if step[0].line == nil {
			continue
		}
		p.send(step[0].line)
		if reply := p.receive(); p.err == nil && !bytes.Contains(reply, []byte(`"action"`)) {
			p.err = fmt.Errorf("the bot answered a step with %q", reply)
		}
		steps++
	}
	return micros(cpuOfPeer(p)-before) / float64(steps)
}

func cpuOfPeer(p *peer) (cpu time.Duration) {
	if p.err == nil {
		cpu, p.err = cpuOfRunning(p.cmd.Process.Pid)
	}
	return cpu
}
