package sandbox

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came true that %s", what)
		}
	}
}

func TestAPausedBotStandsStill(t *testing.T) {
	bothWays(t, func(t *testing.T, m *machine) {
		// The child ticks, so the pause must reach more than the first process.
		p := m.launch(t, script("if os.fork(): os.wait()\nfor _ in range(60000): print(); time.sleep(0.001)").in(Policy{}.ForMatch("")))
		ticks := func() bool {
			before := Unread(p.Stderr)
			time.Sleep(100 * time.Millisecond)
			return Unread(p.Stderr) > before
		}
		eventually(t, "it ticks", ticks)
		p.Pause()
		eventually(t, "it stands still", func() bool { return !ticks() })
		if ticks() {
			t.Error("it ticks while it is paused")
		}
		p.Resume()
		eventually(t, "it ticks again", ticks)
		p.Pause()
		p.Kill()
		if exit := p.Exit(); !strings.HasPrefix(exit.Signal, "SIGKILL") {
			t.Errorf("a paused bot that was killed %v", exit)
		}
	})
}

func TestTheShareOfTheCPU(t *testing.T) {
	needCgroups(t)
	t.Parallel()
	// A busy machine only lowers the share.
	said, _ := run(t, script(`
cpu, wall = time.process_time(), time.monotonic()
while time.process_time() - cpu < 0.1: pass
print((time.process_time() - cpu) / (time.monotonic() - wall))`).in(Policy{Match: Limits{CPUs: 0.1}}.ForMatch("")))
	if share, err := strconv.ParseFloat(said, 64); err != nil || share > 0.2 {
		t.Errorf("under a cap of 0.1 it had %s of a core", said)
	}
}

func groupsOf(pid int) (dirs []string) {
	l := thisMachine().cgroups
	for _, parent := range []string{l.Memory, l.Pids, l.CPU, l.Unified} {
		found, _ := filepath.Glob(fmt.Sprintf("%s/bout-%d-*", parent, pid))
		dirs = append(dirs, found...)
	}
	return dirs
}

func isRunning(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

// With this variable, the test binary is a bout that holds a paused bot until it is killed.
const holderVariable = "BOUT_TEST_HOLD"

func TestMain(m *testing.M) {
	if os.Getenv(holderVariable) == "" {
		os.Exit(m.Run())
	}
	p, err := Start(script("time.sleep(600)").in(Policy{}.ForMatch("")))
	if err != nil {
		panic(err)
	}
	p.Pause()
	fmt.Println(p.tree.keeper.Process.Pid, p.cell.processGroup)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func TestAKilledBoutLeavesNothing(t *testing.T) {
	needCgroups(t)
	t.Parallel()
	for _, keeperToo := range []bool{false, true} {
		holder := exec.Command("/proc/self/exe")
		holder.Env = append(os.Environ(), holderVariable+"=1")
		_, err := holder.StdinPipe()
		must(t, err)
		out, err := holder.StdoutPipe()
		must(t, err)
		must(t, holder.Start())
		var keeper, bot int
		_, err = fmt.Fscan(bufio.NewReader(out), &keeper, &bot)
		must(t, err)
		if len(groupsOf(holder.Process.Pid)) == 0 || !isRunning(bot) {
			t.Fatal("there is nothing to clear up")
		}
		if keeperToo {
			process, err := os.FindProcess(keeper)
			must(t, err)
			must(t, process.Kill())
		}
		must(t, holder.Process.Kill())
		_ = holder.Wait()
		eventually(t, "the bot is gone", func() bool { return !isRunning(bot) })
		eventually(t, "its groups are gone", func() bool {
			if keeperToo {
				thisMachine().cgroups.Sweep()
			}
			return len(groupsOf(holder.Process.Pid)) == 0
		})
	}
}

func TestTheProbeSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if m := examine(); m.Works || !strings.Contains(m.Err().Error(), "apt install bubblewrap") {
		t.Errorf("with no bubblewrap: %+v", m.Support)
	}
}

// BenchmarkStart times a program from its launch to its first output.
func BenchmarkStart(b *testing.B) {
	need(b)
	files := map[string]string{}
	for i := range 50 {
		files[fmt.Sprint("source", i)] = strings.Repeat("x", 10<<10)
	}
	files["program"] = strings.Repeat("x", 3<<20)
	for name, confine := range map[string]*Confinement{"unconfined": nil, "confined": Policy{}.ForMatch(folder(b, files))} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p, err := Start(Command{Argv: []string{"/bin/echo"}, Confine: confine})
				must(b, err)
				_, err = p.Stdout.Read(make([]byte, 1))
				b.StopTimer()
				must(b, err)
				p.Close()
				b.StartTimer()
			}
		})
	}
}
