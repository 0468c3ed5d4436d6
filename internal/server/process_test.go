package server_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// person runs bout as a process in a folder, with saved logins of their own.
type person struct {
	tb   testing.TB
	dir  string
	name string
	env  []string
}

func (p person) command(args ...string) *exec.Cmd {
	argv := testbot.Argv("bout", args...)
	cmd := exec.CommandContext(p.tb.Context(), argv[0], argv[1:]...)
	cmd.Dir = p.dir
	cmd.Env = append(append(os.Environ(), "BOUT_SERVER=", "BOUT_TOKEN=", "BOUT_CONFIG_DIR="+filepath.Join(p.dir, "config", p.name)), p.env...)
	return cmd
}

func (p person) try(args ...string) bouttest.Output {
	var stdout, stderr strings.Builder
	cmd := p.command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	_ = cmd.Run()
	return bouttest.Output{Status: cmd.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
}

// expect runs a command that has to end with a status and say something, and returns its standard output.
func (p person) expect(status int, says string, args ...string) string {
	p.tb.Helper()
	output := p.try(args...)
	if output.Status != status || !strings.Contains(output.Stdout+output.Stderr, says) {
		p.tb.Fatalf("%s: bout %q should exit %d and say %q: %v", p.name, args, status, says, output)
	}
	return output.Stdout
}

func (p person) json(args ...string) string {
	p.tb.Helper()
	return p.expect(0, "", append(args, "--json")...)
}

type serverProcess struct {
	*exec.Cmd
	url string
	log testbot.Output
}

// serve starts a server, in the sandbox if this machine has one.
func (p person) serve(args ...string) *serverProcess {
	p.tb.Helper()
	if sandbox.Probe().Err() != nil {
		args = append(args, "--unsafe-no-sandbox")
	}
	s := &serverProcess{Cmd: p.command(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)}
	s.Stderr = &s.log
	stdout, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		p.tb.Fatal(err)
	}
	p.tb.Cleanup(func() {
		if s.kill(); p.tb.Failed() {
			p.tb.Logf("the server's log:\n%.6000s", s.log.String())
		}
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		p.tb.Fatal("the server printed no address:", err)
	}
	s.url = strings.TrimSpace(line)
	return s
}

func (s *serverProcess) kill() {
	_ = s.Process.Kill()
	_ = s.Wait()
}
