package sandbox

import (
	"bufio"
	"fmt"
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

func TestTheShareOfTheCPU(t *testing.T) {
	need(t)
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
	l := thisHost().cgroups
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

func TestAKilledBoutLeavesNothing(t *testing.T) {
	needCgroups(t)
	t.Parallel()
	for _, supervisorToo := range []bool{false, true} {
		holder := exec.Command("/proc/self/exe", programFlag, "hold", "0")
		_, err := holder.StdinPipe()
		must(t, err)
		out, err := holder.StdoutPipe()
		must(t, err)
		must(t, holder.Start())
		var supervisor, bot int
		_, err = fmt.Fscan(bufio.NewReader(out), &supervisor, &bot)
		must(t, err)
		if len(groupsOf(holder.Process.Pid)) == 0 || !isRunning(bot) {
			t.Fatal("there is nothing to clean up")
		}
		if supervisorToo {
			process, err := os.FindProcess(supervisor)
			must(t, err)
			must(t, process.Kill())
		}
		must(t, holder.Process.Kill())
		_ = holder.Wait()
		eventually(t, "the bot is gone", func() bool { return !isRunning(bot) })
		eventually(t, "its groups are gone", func() bool {
			if supervisorToo {
				thisHost().cgroups.Sweep()
			}
			return len(groupsOf(holder.Process.Pid)) == 0
		})
	}
}

func TestTheProbeSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if h := probe(); h.Works || !strings.Contains(h.Err().Error(), "apt install bubblewrap") {
		t.Errorf("with no bubblewrap: %+v", h.Support)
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
