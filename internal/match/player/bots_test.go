package player_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestMain(m *testing.M) {
	testbot.Main(m, map[string]func([]string){"bot": protocolBot, "legacy": legacyBot, "journal": journalBot})
}

type message struct {
	Type string
	Step int
	line string
}

func reply(m message) string { return fmt.Sprintf(`{"step":%d,"action":{"take":1}}`, m.Step) }
func hang()                  { time.Sleep(time.Hour) }

func flood(w io.Writer, text string) {
	for block := []byte(strings.Repeat(text, 1<<16/len(text))); ; {
		if _, err := w.Write(block); err != nil {
			hang()
		}
	}
}

// habits are what a bot does on a step message. One that is well-behaved takes one coin.
var habits = map[string]func(m message){
	"good":           func(m message) { fmt.Println(reply(m)) },
	"crash":          func(message) { fmt.Fprintln(os.Stderr, "KeyError: 'corn'"); os.Exit(3) },
	"hang":           func(message) { fmt.Println("thinking hard"); hang() },
	"close-output":   func(message) { os.Stdout.Close(); hang() },
	"close-input":    func(m message) { os.Stdin.Close(); fmt.Println(reply(m)); hang() },
	"flood-stdout":   func(message) { flood(os.Stdout, strings.Repeat("x", 4000)+"\n") },
	"flood-stderr":   func(message) { flood(os.Stderr, "x") },
	"endless-line":   func(message) { flood(os.Stdout, "x") },
	"chatter":        func(message) { flood(os.Stdout, "y\n") },
	"no-newline":     func(m message) { fmt.Print(reply(m)); hang() },
	"no-flush":       func(m message) { fmt.Fprintln(bufio.NewWriter(os.Stdout), reply(m)) },
	"python-dict":    func(message) { fmt.Println(`{'step': 0, 'action': None}`); hang() },
	"twice":          func(m message) { fmt.Printf("%s\n{\"step\":%d,\"action\":{\"take\":3}}\n", reply(m), m.Step) },
	"late-duplicate": func(m message) { fmt.Printf("{\"step\":%d,\"action\":{\"take\":3}}\n%s\n", m.Step-1, reply(m)) },
	"prints-view":    func(m message) { fmt.Println(m.line); fmt.Println(reply(m)) },
	"debug-prefix":   func(m message) { fmt.Print(`so far "{ so good`); fmt.Println(reply(m)) },
	"windows":        func(m message) { fmt.Print("\ufeff" + reply(m) + "\r\n") },
	"bad-utf8": func(m message) {
		fmt.Printf("\xff\xfe\n{\"step\":%d,\"action\":{\"take\":1,\"note\":\"\xc3\"},\"draw\":[\"\xff\"]}\n", m.Step)
	},
	"prints-after":  func(m message) { fmt.Println(reply(m)); fmt.Println(strings.Repeat("after ", 100_000)) },
	"longest-line":  func(m message) { fmt.Println(strings.Repeat(" ", 1<<20-len(reply(m))) + reply(m)) },
	"line-too-long": func(m message) { fmt.Println(strings.Repeat(" ", 1<<20-len(reply(m))+1) + reply(m)) },
	"nan":           func(m message) { fmt.Printf("{\"step\": %d, \"action\": {\"take\": NaN}}\n", m.Step) },
	"no-step":       func(message) { fmt.Println(`{"action":{"take":1}}`) },
	"wrong-shape":   func(m message) { fmt.Printf("{\"step\":%d,\"action\":{\"take\":\"1\"}}\n", m.Step) },
	"logs":          func(m message) { fmt.Fprintln(os.Stderr, "err", m.Step); fmt.Println(reply(m)) },
	"split": func(m message) {
		for _, c := range reply(m) + "\n" {
			fmt.Print(string(c))
			time.Sleep(100 * time.Microsecond)
		}
	},
	"deep": func(m message) {
		fmt.Printf("{\"step\":%d,\"action\":%s%s}\n", m.Step, strings.Repeat("[", 100_000), strings.Repeat("]", 100_000))
	},
	"fat-action": func(m message) {
		fmt.Printf("{\"step\":%d,\"action\":{\"filler\":\"%s\"}}\n", m.Step, strings.Repeat("x", 1_000_000))
	},
	"fat-private": func(m message) {
		fmt.Printf("{\"step\":%d,\"action\":{\"take\":1,\"note\":\"%s\"}}\n", m.Step, strings.Repeat("x", 1_000_000))
	},
	"stalls-later": func(m message) {
		if m.Step == 0 {
			fmt.Println(reply(m))
		}
	},
	"exit-after-last": func(m message) {
		if fmt.Println(reply(m)); m.Step == 4 {
			os.Exit(1)
		}
	},
	"never-reads": func(message) {
		for step := 0; ; step++ {
			fmt.Println(reply(message{Step: step}))
		}
	},
	"stops-reading": func(m message) { fmt.Println(reply(m)); hang() },
}

// protocolBot takes a habit, then a file for the habits that use one.
func protocolBot(args []string) {
	habit := args[0]
	switch habit {
	case "crash-at-start":
		fmt.Fprintln(os.Stderr, "ImportError: numpy")
		os.Exit(1)
	case "silent":
		hang()
	}
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		m := message{line: lines.Text()}
		data := lines.Bytes()
		if head, _, found := bytes.Cut(data, []byte(`,"view":`)); found && habit == "stops-reading" {
			// Under -race, parsing a view that fills a pipe could use up shortClock.
			data = fmt.Appendf(nil, "%s}", head)
		}
		if err := json.Unmarshal(data, &m); err != nil {
			panic(err)
		}
		if habit == "transcribe" {
			appendTo(args[1], m.line)
		}
		switch {
		case habit == "never-flushes":
			fmt.Fprintln(bufio.NewWriter(os.Stdout), `{"ready":true}`)
		case m.Type == "start":
			if strings.HasPrefix(habit, "reusable") {
				appendTo(args[1], strconv.Itoa(os.Getpid()))
			}
			fmt.Printf("{\"ready\":true,\"reusable\":%v}\n", strings.HasPrefix(habit, "reusable"))
		case m.Type == "step" && habits[habit] != nil:
			habits[habit](m)
		case m.Type == "step" && habit == "transcribe":
			fmt.Printf("{\"step\":%d,\"action\":{\"take\":1,\"wishes\":[1]}}\n", m.Step)
		case m.Type == "step":
			if habit == "late-once" && m.Step == 1 {
				awaitLastLine(args[1], `"step":1,`)
			}
			fmt.Println(reply(m))
		case habit == "reusable-but-dies":
			os.Exit(0)
		case habit == "lingers":
			hang()
		}
	}
	if habit == "saves" {
		time.Sleep(50 * time.Millisecond)
		appendTo(args[1], "saved")
		fmt.Println("goodbye")
	}
}

// journalBot takes a name and a file, in which it notes each stretch of work. Its pause leaves
// another bot time to overlap, if the match allows that.
func journalBot(args []string) {
	note := func(what string) { appendTo(args[1], args[0]+" "+what) }
	note("starts")
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var m message
		_ = json.Unmarshal(lines.Bytes(), &m)
		if m.Type != "start" {
			note("starts")
		}
		time.Sleep(10 * time.Millisecond)
		note("stops")
		fmt.Printf("{\"ready\":true,\"step\":%d,\"action\":null}\n", m.Step)
	}
}

// awaitLastLine returns once the last line of a file holds some text.
func awaitLastLine(path, text string) {
	for ; ; time.Sleep(5 * time.Millisecond) {
		content, _ := os.ReadFile(path)
		if lines := strings.Split(strings.TrimSpace(string(content)), "\n"); strings.Contains(lines[len(lines)-1], text) {
			return
		}
	}
}

func appendTo(path, line string) {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		panic(err)
	}
	defer file.Close()
	fmt.Fprintln(file, line)
}

// legacyBot speaks the toy's original protocol, on TCP if it is given a port after its habit.
func legacyBot(args []string) {
	habit := args[0]
	var in io.Reader = os.Stdin
	var out io.WriteCloser = os.Stdout
	switch habit {
	case "absent":
		hang()
	case "crash-at-start":
		os.Exit(4)
	}
	if len(args) > 1 {
		conn, err := net.Dial("tcp4", "127.0.0.1:"+args[1])
		if err != nil {
			panic(err)
		}
		in, out = conn, conn
	}
	if habit == "rude" {
		fmt.Fprintln(out, "go away")
	}
	fmt.Fprintln(out, "hello")
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		switch {
		case strings.HasPrefix(lines.Text(), "end"):
			fmt.Fprintln(os.Stderr, "told", lines.Text())
		case habit == "drops":
			out.Close()
			hang()
		case habit == "hang":
			hang()
		case habit == "endless-line":
			flood(out, "x")
		case habit == "words":
			fmt.Fprintln(out, "two")
		default:
			fmt.Fprintln(out, 2)
		}
	}
}
