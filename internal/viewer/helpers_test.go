package viewer_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bout-arena/bout/games"
	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestMain(m *testing.M) {
	testbot.Main(m, map[string]func([]string){"rude": rudeBot})
}

// markup would set window.injected, if it ever became more than text.
const markup = `</script><img src=x onerror="window.injected=1"><!--`

// rudeBot plays the toy game with markup and bad drawings, and exits at step 4. Given a path, it waits
// at step 2 until there is a file there.
func rudeBot(args []string) {
	quoted, _ := json.Marshal(markup)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var message struct {
			Type string
			Step int
		}
		_ = json.Unmarshal(lines.Bytes(), &message)
		for message.Step == 2 && len(args) > 0 {
			if _, err := os.Stat(args[0]); err == nil {
				break
			}
			time.Sleep(10 * time.Millisecond)
		}
		switch {
		case message.Type == "start":
			fmt.Println(`{"ready":true}`)
		case message.Step == 4:
			return
		default:
			fmt.Printf("thought %d %s\n", message.Step, markup)
			fmt.Printf(`{"step":%d,"metrics":{"<b>depth":%[1]de1},"action":{"take":3,"wishes":[1],"note":%[2]s},"draw":[null,7,{"type":"circle","x":1,"y":1,"radius":-1},`+
				`{"type":"line","x":1,"y":1,"x2":"far"},{"type":"text","x":3,"y":3,"text":{"toString":1},"color":{}},{"type":"cell","x":1e300,"y":0},`+
				`{"type":"text","x":3,"y":3,"text":%[2]s},{"type":"circle","x":1,"y":2,"radius":0.2,"color":"#ff00ff"},{"type":"cell","x":2,"y":1,"color":"#00ff00"}]}`+"\n",
				message.Step, quoted)
		}
	}
}

var toyGame = engine.New(toy.Def(), toy.House(), nil)

func shipped() (all engine.Games) {
	for _, g := range games.All() {
		all = append(all, (*engine.Game)(reflect.ValueOf(g).Field(0).UnsafePointer()))
	}
	return all
}

// record plays a match into a file, making its folder.
func record(t testing.TB, g *engine.Game, path string, args ...string) *match.Result {
	t.Helper()
	return bouttest.Play(t, g, append(args, "--seed", "3", "--replay", path)...)
}

// toyReplay returns the path of a toy match in which seat 0 takes three coins a step.
func toyReplay(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "match.bout")
	record(t, toyGame, path, "house:greedy", "house:idle")
	return path
}

func write(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// running is a command that serves the viewer, with the address that it printed and its further lines.
type running struct {
	address string
	lines   <-chan string
	// stop is Ctrl-C. It returns the exit status and standard error.
	stop func() (int, string)
}

func start(t testing.TB, all engine.Games, args ...string) running {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	output, out := io.Pipe()
	status, lines := make(chan int), make(chan string, 100)
	notes, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		code := cli.Run(ctx, all, slices.Concat(args, []string{"--no-open", "--listen", "127.0.0.1:0"}), cli.Streams{Out: out, Err: notes})
		_, _ = out.Close(), notes.Close()
		status <- code
	}()
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	stop := sync.OnceValues(func() (int, string) {
		interrupt()
		code := <-status
		return code, string(read(t, notes.Name()))
	})
	t.Cleanup(func() { stop() })
	address := <-lines
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("bout %q printed %q, want its address", args, address)
	}
	return running{address, lines, stop}
}

// serve starts a command that is stopped when the test ends, and must then succeed.
func serve(t testing.TB, all engine.Games, args ...string) (string, <-chan string) {
	t.Helper()
	run := start(t, all, args...)
	t.Cleanup(func() {
		if code, notes := run.stop(); code != 0 {
			t.Errorf("bout %q ended with status %d: %s", args, code, notes)
		}
	})
	return run.address, run.lines
}

type answer struct {
	status int
	header http.Header
	body   string
}

// get asks for an address, under another Host header if one is given.
func get(t testing.TB, address, host string) answer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, string(body)}
}
