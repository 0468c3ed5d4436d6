package sandbox

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestGuardsOfFilesAndProcesses(t *testing.T) {
	t.Setenv("BOUT_TEST_SECRET", "swordfish")
	need(t)
	data := folder(t, map[string]string{"admin.token": "secret"})
	library := folder(t, map[string]string{"module.py": "", "data/admin.token": "secret"})
	Hide(filepath.Join(library, "data"))
	tcp, err := net.Listen("tcp4", "127.0.0.1:0")
	must(t, err)
	defer tcp.Close()
	abstract, err := net.Listen("unix", fmt.Sprint("@bout-test-", os.Getpid()))
	must(t, err)
	defer abstract.Close()
	opponent := thisHost().launch(t, script("print(); time.sleep(600)", data).in(Policy{}.ForMatch("")))
	_, _ = opponent.Stderr.Read(make([]byte, 1))

	const call = "import ctypes; c = ctypes.CDLL(None, use_errno=True); assert c.%s == 0, os.strerror(ctypes.get_errno())"
	for _, tc := range []struct{ name, script, arg, want string }{
		{"another folder", "open(sys.argv[1] + '/admin.token')", data, "FileNotFoundError"},
		{"a hidden folder", "open(sys.argv[1] + '/module.py'); open(sys.argv[1] + '/data/admin.token')", library, "data/admin.token"},
		{"writing to a library", "open(sys.argv[1] + '/module.py', 'a')", library, "Read-only file system"},
		{"the environment", "os.environ['BOUT_TEST_SECRET']", "", "KeyError"},
		{"its parent's environment", "assert b'swordfish' in open('/proc/%d/environ' % os.getppid(), 'rb').read()", "", "Error"},
		{"loopback", "import socket; socket.create_connection(('localhost', sys.argv[1]))", strconv.Itoa(tcp.Addr().(*net.TCPAddr).Port), "ConnectionRefusedError"},
		{"an abstract socket", "import socket; socket.socket(socket.AF_UNIX).connect('\\0' + sys.argv[1])", abstract.Addr().String()[1:], "ConnectionRefusedError"},
		{"the opponent", "os.kill(int(sys.argv[1]), 0)", strconv.Itoa(programPID(opponent)), "ProcessLookupError"},
		{"unshare", fmt.Sprintf(call, "unshare(0)"), "", "Function not implemented"},
		{"scratch space", "import tempfile; tempfile.TemporaryFile().write(bytes(3 << 20))", "", "No space left"},
		{"shared memory", "import tempfile; tempfile.TemporaryFile(dir='/dev/shm').write(bytes(3 << 20))", "", "No space left"},
	} {
		if tc.want == "No space left" && !thisHost().sizesTmpfs {
			continue // TestScratchSpaceWithBubblewrap06 has these.
		}
		t.Run(tc.name, func(t *testing.T) {
			policy := Policy{Match: Limits{ScratchMiB: 2}, ReadOnly: []string{library}}
			guard(t, thisHost(), policy.ForMatch(""), script(tc.script, tc.arg), tc.want)
		})
	}
}

func TestOnlyScratchSpaceCanBeWritten(t *testing.T) {
	need(t)
	t.Parallel()
	said, _ := run(t, script(`print([d for d in '/ /etc /dev /bout /usr /tmp /dev/shm /tmp/home .'.split() if os.access(d, os.W_OK)])`).in(Policy{}.ForMatch("")))
	if want := "['/tmp', '/dev/shm', '/tmp/home', '.']"; said != want {
		t.Errorf("it can write to %s, want %s", said, want)
	}
}

func TestABotHasNoPrivileges(t *testing.T) {
	need(t)
	t.Parallel()
	p := thisHost().launch(t, script(`print(sorted(os.listdir('/proc/self/fd'))); print(open('/proc/self/status').read(), end='$'); time.sleep(600)`).in(Policy{}.ForMatch("")))
	inside, _ := bufio.NewReader(p.Stderr).ReadString('$')
	for _, want := range []string{"['0', '1', '2', '3']", "Uid:\t1000\t", "CapEff:\t0000000000000000", "CapBnd:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2"} {
		if !strings.Contains(inside, want) {
			t.Errorf("%q is missing from %s", want, inside)
		}
	}
	outside, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", programPID(p)))
	if err != nil || bytes.Contains(outside, []byte("Uid:\t0\t")) || bytes.Contains(outside, []byte("Gid:\t0\t")) {
		t.Errorf("seen from outside: %s %v", outside, err)
	}
}

func TestABotsFolderIsAThrowAwayCopy(t *testing.T) {
	need(t)
	t.Parallel()
	dir := folder(t, map[string]string{"notes/seen": "0", "book": strings.Repeat("x", largeFile), "private": strings.Repeat("y", largeFile)})
	must(t, errors.Join(os.Chmod(dir, 0o700), os.Chmod(dir+"/private", 0o600)))
	command := script(`
print(open('notes/seen').read(), os.path.exists('/tmp/left'), len(open('book').read() + open(sys.argv[1]).read()))
open('notes/seen', 'w').write('1')
open('/tmp/left', 'w')`, dir+"/private").in(Policy{Match: Limits{ScratchMiB: 1}}.ForMatch(dir))
	for range 2 {
		if said, exit := run(t, command); said != fmt.Sprint("0 False ", 2*largeFile) || !exit.Success() {
			t.Errorf("it %v, and said %s", exit, said)
		}
	}
	if seen, _ := os.ReadFile(dir + "/notes/seen"); string(seen) != "0" {
		t.Errorf("the original now holds %q", seen)
	}
}

func TestLibrariesAndVariables(t *testing.T) {
	need(t)
	t.Parallel()
	library := folder(t, map[string]string{"numbers2.py": "answer = 42"})
	policy := Policy{ReadOnly: []string{library}, Env: map[string]string{"PYTHONPATH": library}}
	if said, _ := run(t, script("import numbers2; print(numbers2.answer)").in(policy.ForMatch(""))); said != "42" {
		t.Errorf("it said %s", said)
	}
	policy.ReadOnly = []string{library + "/absent"}
	_, err := Start(script("").in(policy.ForMatch("")))
	if _, ours := errors.AsType[*SetupError](err); !ours || !strings.Contains(err.Error(), "absent") {
		t.Errorf("a missing folder gave %v", err)
	}
}

func TestTheProcessLimit(t *testing.T) {
	testbot.Need(t, python)
	bothWays(t, func(t *testing.T, h *host) {
		forks := script(`
for n in range(1, 30):
    try:
        if os.fork() == 0: time.sleep(600)
    except OSError:
        print('refused with', n)
        os._exit(1)`)
		guard(t, h, Policy{Match: Limits{Processes: 20}}.ForMatch(""), forks, "refused with 20")
	})
}

func TestExitsAreReportedAsOutside(t *testing.T) {
	need(t)
	t.Parallel()
	for _, text := range []string{"sys.exit(3)", "os.kill(os.getpid(), 9)", "os.abort()"} {
		_, want := run(t, script("import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); "+text))
		if _, got := run(t, script(text).in(Policy{}.ForMatch(""))); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
	_, err := Start(Command{Argv: []string{"./absent"}, Confine: Policy{}.ForMatch("")})
	if _, bots := errors.AsType[*ExecError](err); !bots || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing program gave %v", err)
	}
}

func TestEachSandboxHasItsOwnPort(t *testing.T) {
	need(t)
	t.Parallel()
	var bots []*Process
	for i := range 2 {
		command := script("import socket; socket.create_connection(('localhost', 4000)).send(sys.argv[1].encode())", strconv.Itoa(i))
		command.Port = 4000
		bots = append(bots, thisHost().launch(t, command.in(Policy{}.ForMatch(""))))
	}
	for i, p := range bots {
		conn, err := p.Listener.Accept()
		must(t, err)
		if said, _ := io.ReadAll(conn); string(said) != strconv.Itoa(i) {
			t.Errorf("listener %d heard %q", i, said)
		}
		must(t, errors.Join(conn.Close(), p.Listener.Close()))
	}
}

func TestWhatABuildLeaves(t *testing.T) {
	need(t)
	t.Parallel()
	secret := folder(t, map[string]string{"token": "secret"})
	dir := folder(t, map[string]string{"source": "text", "stale": ""})
	said, exit := run(t, script(`
os.remove('stale'); os.mkdir('out'); open('out/program', 'w').write('built'); os.chmod('out/program', 0o6777)
os.symlink('out/program', 'alias'); os.symlink(sys.argv[1] + '/token', 'absolute'); os.symlink(sys.argv[1], 'folder')
os.symlink('../' * 20 + sys.argv[1] + '/token', 'relative'); os.symlink('loop', 'loop'); os.mkfifo('pipe'); os.symlink('pipe', 'piped')`, secret).in(Policy{}.ForBuild(dir)))
	if !exit.Success() {
		t.Fatalf("it %v: %s", exit, said)
	}
	var got []string
	must(t, filepath.Walk(dir, func(name string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			got = append(got, fmt.Sprint(name[len(dir):], " ", info.Mode(), " ", info.Size()))
		}
		return err
	}))
	if want := "/alias -rwxr-xr-x 5, /out/program -rwxr-xr-x 5, /source -rw-r--r-- 4"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
	for text, want := range map[string]string{
		"os.remove('source'); open('hole', 'w').truncate(1 << 40)": "left more than 512 MiB of files",
		"os.remove('source'); sys.exit(2)":                         "exited with status 2",
	} {
		_, exit := run(t, script(text).in(Policy{}.ForBuild(dir)))
		if _, err := os.Stat(dir + "/source"); err != nil || exit.String() != want {
			t.Errorf("%s: it %v, and left %v", text, exit, err)
		}
	}
}

// Root has its own way into a sandbox, so it runs the guards again as a user who has no name.
func TestAsAnOrdinaryUser(t *testing.T) {
	need(t)
	t.Parallel()
	if os.Geteuid() != 0 {
		return // All the other tests have just done so.
	}
	program, err := os.ReadFile("/proc/self/exe")
	must(t, err)
	dir := folder(t, nil)
	must(t, os.Chmod(filepath.Dir(dir), 0o755))
	// No child that is being started may inherit the file while it is open for writing.
	syscall.ForkLock.Lock()
	err = os.WriteFile(dir+"/test", program, 0o755)
	syscall.ForkLock.Unlock()
	must(t, errors.Join(err, os.Chmod(dir+"/test", 0o755)))
	again := exec.Command(dir+"/test", "-test.v", "-test.run=Guards|Scratch|Privileges|ThrowAway|LimitOn|Limit$|Port|BuildLeaves|Paused")
	again.Dir, again.Env = dir, []string{"PATH=" + os.Getenv("PATH")}
	again.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 54321, Gid: 54321}}
	if said, err := again.CombinedOutput(); err != nil || bytes.Contains(said, []byte("SKIP")) {
		t.Errorf("%v: %s", err, bytes.ReplaceAll(said, []byte("--- "), nil))
	}
}
