package bout_test

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// spawner leaves descendants that are hard to kill, notes every id, and then becomes its arguments.
const spawner = `
sleep 600 & echo $! >> pids
setsid sh -c 'trap "" TERM HUP INT; echo $$ >> pids; (setsid sleep 600 & echo $! >> pids); exec sleep 600' &
while [ "$(wc -l < pids)" -lt 3 ]; do sleep 0.01; done
echo $$ >> pids
exec "$@"
`

type running struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

func start(t *testing.T, script string, args ...string) *running {
	t.Helper()
	r := &running{Cmd: exec.CommandContext(t.Context(), "bout", args...)}
	r.Dir, r.Stdout, r.Stderr = t.TempDir(), &r.stdout, &r.stderr
	r.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := os.WriteFile(filepath.Join(r.Dir, "bot.sh"), []byte(script), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := r.Start(); err != nil {
		t.Fatal(err)
	}
	return r
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting for", what)
		}
	}
}

// await returns the words of a file once it has n.
func (r *running) await(t *testing.T, name string, n int) (words []string) {
	t.Helper()
	eventually(t, name, func() bool {
		text, _ := os.ReadFile(filepath.Join(r.Dir, name))
		words = strings.Fields(string(text))
		return len(words) >= n
	})
	return words
}

func alive(pids []string) (left []string) {
	for _, pid := range pids {
		if _, err := os.Stat("/proc/" + pid); err == nil {
			left = append(left, pid)
		}
	}
	return left
}

func TestTheWholeTreeEndsWithTheMatch(t *testing.T) {
	testbot.Need(t, "setsid")
	for bot, want := range map[string]string{"taker 1": `"status":"ok"`, "taker 1 2": `"status":"crashed"`} {
		r := start(t, spawner, "play", "toy", "sh bot.sh "+bot, "house:idle", "--json", "--no-clock")
		if err := r.Wait(); err != nil || !strings.Contains(r.stdout.String(), `"rank":`) || !strings.Contains(r.stdout.String(), want) {
			t.Fatalf("%v\n%s%s", err, &r.stdout, &r.stderr)
		}
		if left := alive(r.await(t, "pids", 4)); left != nil {
			t.Errorf("%s: processes %v outlived bout", bot, left)
		}
	}
}

func TestTheWholeTreeEndsWithBout(t *testing.T) {
	testbot.Need(t, "setsid")
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		r := start(t, spawner, "play", "toy", "sh bot.sh sleep 600", "house:idle", "--no-clock", "--replay", "out/match.bout")
		pids := r.await(t, "pids", 4)
		// A terminal signals the whole foreground group.
		if err := syscall.Kill(-r.Process.Pid, signal); err != nil {
			t.Fatal(err)
		}
		if err := r.Wait(); err == nil || r.stdout.Len() > 0 || signal != syscall.SIGKILL && r.stderr.String() != "bout: interrupted\n" {
			t.Errorf("%v: %v\n%s%s", signal, err, &r.stdout, &r.stderr)
		}
		eventually(t, "the bot's processes to end", func() bool { return alive(pids) == nil })
		if left, _ := os.ReadDir(filepath.Join(r.Dir, "out")); len(left) > 0 {
			t.Errorf("%v: the interrupted match left %v", signal, left)
		}
	}
}

func TestASuspendedMatchIsPlayedAgain(t *testing.T) {
	// The first run of this bot never replies, as if the machine had slept through its turn.
	const sleeper = `
if [ -e asked ]; then exec taker 1; fi
read start; echo '{"ready":true}'; read step; echo yes > asked; exec sleep 600
`
	r := start(t, sleeper, "play", "toy", "sh bot.sh", "house:idle", "--json", "--step-time", "3s", "--bank-time", "0s")
	r.await(t, "asked", 1)
	_ = r.Process.Signal(syscall.SIGSTOP)
	time.Sleep(1500 * time.Millisecond)
	_ = r.Process.Signal(syscall.SIGCONT)
	if err := r.Wait(); err != nil || !strings.Contains(r.stdout.String(), `"score":5,"rank":1,"status":"ok"`) || !strings.Contains(r.stderr.String(), "was suspended") {
		t.Errorf("%v\n%s%s", err, &r.stdout, &r.stderr)
	}
}

func TestSimAnswersEachLineAtOnceAndStopsOnCtrlC(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "bout", "sim", "-")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(in, `{"game":"toy"}`)
	answers := bufio.NewScanner(out)
	for coins := 1; coins <= 3; coins++ {
		fmt.Fprintln(in, `{"actions":[{"take":1},null]}`)
		if !answers.Scan() || !strings.Contains(answers.Text(), fmt.Sprintf(`"scores":[%d,0]`, coins)) {
			t.Fatalf("got %q", answers.Text())
		}
	}
	_ = cmd.Process.Signal(syscall.SIGINT)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v", err)
	}
}
