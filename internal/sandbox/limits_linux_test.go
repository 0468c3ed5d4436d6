package sandbox

import (
	"bufio"
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/sandbox/cgroup"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// The tests named TestLimit… need only bubblewrap, and .ci/try-cgroup2 runs them on a kernel with pure cgroups v2.

// finish starts a test program, waits until it has done its job and been measured, and lets it exit.
func (h *host) finish(t *testing.T, command Command) (string, Exit) {
	t.Helper()
	p := h.launch(t, command)
	said, _ := bufio.NewReader(p.Stderr).ReadString('\n')
	time.Sleep(maxPollInterval)
	_ = p.Stdin.Close()
	return strings.TrimSpace(said), p.Exit()
}

// wantKilled starts a program that never exits, and checks the limit that ends it.
func (h *host) wantKilled(t *testing.T, command Command, want string) {
	t.Helper()
	p := h.launch(t, command)
	defer time.AfterFunc(time.Minute, p.Kill).Stop()
	if exit := p.Exit(); !strings.Contains(exit.OverLimit, want) {
		said, _ := bufio.NewReader(p.Stderr).ReadString('\n')
		t.Errorf("it %v, and said %q; want a kill for %s", exit, said, want)
	}
}

func TestLimitOnMemory(t *testing.T) {
	bothWays(t, func(t *testing.T, h *host) {
		confine := Policy{Match: Limits{MemoryMiB: 128, ScratchMiB: 128}}.ForMatch("")
		for name := range memoryPrograms {
			t.Run(name, func(t *testing.T) {
				h.wantKilled(t, testProgram(name, 132).in(confine), "limit of 128 MiB of memory")
				// What is counted twice would pass the limit.
				if said, exit := h.finish(t, testProgram(name, 66).in(confine)); said != "done" || !exit.Success() {
					t.Errorf("within its limit it %v: %s", exit, said)
				}
			})
		}
	})
}

func TestABotIsNotBlamedWhenTheMachineRunsOutOfMemory(t *testing.T) {
	needCgroups(t)
	t.Parallel()
	// A group of 64 MiB stands in for the machine.
	machine := cgroup.Group{Layout: thisHost().cgroups, Name: cgroup.NewName()}
	defer func() { must(t, machine.Remove()) }()
	must(t, machine.Create(cgroup.Limits{MemoryBytes: 64 << 20, Tasks: 100, CPUs: 1}))
	h := *thisHost()
	for _, parent := range []*string{&h.cgroups.Memory, &h.cgroups.Pids, &h.cgroups.CPU, &h.cgroups.Unified} {
		if *parent != "" {
			*parent += "/" + machine.Name
		}
	}
	if h.cgroups.Memory == h.cgroups.Unified {
		must(t, os.WriteFile(h.cgroups.Unified+"/cgroup.subtree_control", []byte("+memory +pids +cpu"), 0))
	}
	p := h.launch(t, testProgram("private", 100).in(Policy{}.ForMatch("")))
	defer time.AfterFunc(time.Minute, p.Kill).Stop()
	if exit := p.Exit(); exit.OverLimit != "" || !errors.Is(exit.Err, syscall.ENOMEM) {
		t.Errorf("got %#v", exit)
	}
}

func TestLimitOnProcesses(t *testing.T) {
	bothWays(t, func(t *testing.T, h *host) {
		confine := Policy{Match: Limits{Processes: 20}}.ForMatch("")
		p := h.launch(t, testProgram("spawn", 20).in(confine))
		_, _ = p.Stderr.Read(make([]byte, 1))
		eventually(t, "the monitor has seen it", func() bool { return h.Processes || p.instance.violated.Load() != 0 })
		_ = p.Stdin.Close()
		if exit := p.Exit(); !strings.Contains(exit.OverLimit, "limit of 20 processes") {
			t.Errorf("with too many it %v", exit)
		}
		if said, exit := h.finish(t, testProgram("spawn", 8).in(confine)); said != "done" || !exit.Success() {
			t.Errorf("within its limit it %v: %s", exit, said)
		}
	})
}

func TestLimitOnProcessesOfABotThatFailsAtOnce(t *testing.T) {
	bothWays(t, func(t *testing.T, h *host) {
		confine := Policy{Match: Limits{Processes: 16}}.ForMatch("")
		for _, name := range []string{"burst and exit", "burst and abort"} {
			for range 5 {
				if _, exit := h.run(t, testProgram(name, 16).in(confine)); !strings.Contains(exit.OverLimit, "limit of 16 processes") {
					t.Errorf("%s: with too many it %v", name, exit)
				}
			}
			if _, exit := h.run(t, testProgram(name, 2).in(confine)); exit.Success() || exit.OverLimit != "" {
				t.Errorf("%s: within its limit it %v", name, exit)
			}
		}
	})
}

func TestLimitOnCores(t *testing.T) {
	bothWays(t, func(t *testing.T, h *host) {
		if said, _ := h.finish(t, testProgram("widen", 0).in(Policy{}.ForMatch(""))); said != "1 done" {
			t.Errorf("after asking for every core it has %s", said)
		}
	})
}

func TestLimitOnTimeBetweenTurns(t *testing.T) {
	bothWays(t, func(t *testing.T, h *host) {
		wantPausable(t, h.launch(t, testProgram("detached ticker", 0).in(Policy{}.ForMatch(""))))
	})
}

// wantPausable checks that a program that keeps printing stops doing so while it is paused, and only then.
func wantPausable(t *testing.T, p *Process) {
	t.Helper()
	ticks := func() bool {
		before := Unread(p.Stderr)
		time.Sleep(100 * time.Millisecond)
		return Unread(p.Stderr) > before
	}
	eventually(t, "it ticks", func() bool { return Unread(p.Stderr) > 20 })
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
}

func TestAPausedBotCannotWakeItself(t *testing.T) {
	for name, wake := range map[string]string{
		"by a timer": `
import ctypes, struct
c, timer = ctypes.CDLL(None), ctypes.c_void_p()
if c.timer_create(1, struct.pack('Pii48x', 0, signal.SIGCONT, 0), ctypes.byref(timer)) == 0:
    c.timer_settime(timer, 0, struct.pack('4l', 0, 10**6, 0, 10**6), None)`,
		"by its children": `
for _ in range(3):
    if os.fork() == 0:
        os.setsid()
        while True: os.kill(-1, signal.SIGCONT); time.sleep(0.0001)`,
	} {
		t.Run(name, func(t *testing.T) {
			testbot.Need(t, python)
			bothWays(t, func(t *testing.T, h *host) {
				text := "import signal" + wake + "\nfor _ in range(60000): print(); time.sleep(0.001)"
				wantPausable(t, h.launch(t, script(text).in(Policy{}.ForMatch(""))))
			})
		})
	}
}

func TestLawfulBotsPlay(t *testing.T) {
	for name, tc := range map[string]struct {
		memoryMiB int
		script    string
	}{
		"120 threads and 200 MiB": {1024, `
import threading
for _ in range(120): threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
held = b'x' * (200 << 20)`},
		"forks that share their memory": {100, `
held = b'x' * (70 << 20)
for _ in range(4):
    if os.fork() == 0: time.sleep(600)`},
		// The child blocks on the pipe while it still has its parent's address space.
		"a slow vfork": {100, `
held = b'x' * (70 << 20)
os.mkfifo('pipe')
os.system('(sleep 0.5; : > pipe) &')
os.posix_spawn('/bin/true', ['true'], {}, file_actions=[(os.POSIX_SPAWN_OPEN, 0, 'pipe', os.O_RDONLY, 0)])`},
		"a large reservation": {100, "import mmap; held = mmap.mmap(-1, 1 << 30), mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)"},
	} {
		t.Run(name, func(t *testing.T) {
			testbot.Need(t, python)
			bothWays(t, func(t *testing.T, h *host) {
				confine := Policy{Match: Limits{MemoryMiB: tc.memoryMiB}}.ForMatch("")
				if said, exit := h.finish(t, script(tc.script+"\nprint('done'); sys.stdin.read()").in(confine)); said != "done" || !exit.Success() {
					t.Errorf("it %v: %s", exit, said)
				}
			})
		})
	}
}

func TestMemoryIsCountedAfterTheMainThreadExits(t *testing.T) {
	testbot.Need(t, python)
	bothWays(t, func(t *testing.T, h *host) {
		h.wantKilled(t, script(`
import ctypes, threading
threading.Thread(target=lambda: (time.sleep(0.2), b'x' * (150 << 20), time.sleep(600))).start()
ctypes.CDLL(None).pthread_exit(0)`).in(Policy{Match: Limits{MemoryMiB: 100}}.ForMatch("")), "100 MiB of memory")
	})
}

func TestScratchSpaceWithBubblewrap06(t *testing.T) {
	need(t)
	t.Parallel()
	h := *thisHost()
	h.sizesTmpfs, h.disablesUserns = false, false
	confine := Policy{Match: Limits{ScratchMiB: 2}}.ForMatch("")
	for _, dir := range []string{"/tmp", "/dev/shm"} {
		const write = "open(sys.argv[1] + '/file', 'wb').write(bytes(int(sys.argv[2]) << 20)); print('done'); sys.stdin.read()"
		h.wantKilled(t, script(write, dir, "3").in(confine), "limit of 2 MiB of scratch space")
		if said, exit := h.finish(t, script(write, dir, "2").in(confine)); said != "done" || !exit.Success() {
			t.Errorf("within its limit it %v: %s", exit, said)
		}
	}
}

func TestAPartOfACoreNeedsCgroups(t *testing.T) {
	need(t)
	t.Parallel()
	policy := Policy{Match: Limits{CPUs: 0.5}}
	_, err := withoutCgroups().confine(script("").in(policy.ForMatch("")))
	for _, err := range []error{err, withoutCgroups().Check(policy)} {
		if _, ours := errors.AsType[*SetupError](err); !ours || !strings.Contains(err.Error(), "whole number") {
			t.Errorf("got %v", err)
		}
	}
	must(t, withoutCgroups().Check(Policy{}))
}

func TestAnOldKernelNeedsCgroups(t *testing.T) {
	var h host
	for release, works := range map[string]bool{"4.19.0-27-amd64": false, "5.13.0": false, "5.14.0-427.el9": true, "6.1.0": true} {
		if err := h.checkKernel(release); (err == nil) != works {
			t.Errorf("%s: %v", release, err)
		}
	}
	h.Memory, h.Processes = true, true
	must(t, h.checkKernel("4.19.0"))
}

func TestAWrongCgroupVariableIsAnError(t *testing.T) {
	testbot.Need(t, "bwrap")
	for _, dir := range []string{"/sys/fs/cgroup/bout-absent", t.TempDir(), "relative", os.DevNull} {
		t.Setenv(cgroupVariable, dir)
		if h := probe(); h.Works || !strings.Contains(h.Problem, "BOUT_CGROUP="+dir) {
			t.Errorf("%s: %+v", dir, h.Support)
		}
	}
}

func TestNodeIsToldItsLimit(t *testing.T) {
	need(t)
	testbot.Need(t, "/usr/bin/node")
	t.Parallel()
	policy := Policy{Env: map[string]string{"NODE_OPTIONS": "--no-warnings"}}
	said, _ := run(t, Command{Argv: []string{"/usr/bin/node", "-p", "v8.getHeapStatistics().heap_size_limit / 2**20 | 0"}}.in(policy.ForMatch("")))
	if mib, _ := strconv.Atoi(said); mib < 600 || mib > 950 {
		t.Errorf("under a limit of 1024 MiB, its heap may take %s", said)
	}
}

func TestRuntimeSizes(t *testing.T) {
	env, jvm := Limits{MemoryMiB: 1000, CPUs: 1.5}.runtimeSizes()
	for name, want := range map[string]string{
		"GOMEMLIMIT": "850MiB", "GOMAXPROCS": "2", "CARGO_BUILD_JOBS": "2",
		"DOTNET_GCHeapHardLimit": "0x2BC00000", "DOTNET_PROCESSOR_COUNT": "2", "DOTNET_EnableDiagnostics": "0",
	} {
		if env[name] != want {
			t.Errorf("%s is %q, want %s", name, env[name], want)
		}
	}
	if got, want := strings.Join(jvm, " "), "-XX:MaxRAM=1000m -XX:MaxRAMPercentage=70 -XX:ActiveProcessorCount=2"; got != want {
		t.Errorf("Java gets %s, want %s", got, want)
	}
}
