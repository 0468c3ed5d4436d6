package referee_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestABusyRefereeEndsWhenBoutIsKilled(t *testing.T) {
	t.Parallel()
	dir := newRace(t, "version = 1", "version = 1\ntimeout = \"1h\"")
	argv := testbot.Argv("bout", "play", dir, "house:one", "house:two", "--set", "fault=hang")
	bout := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	if err := bout.Start(); err != nil {
		t.Fatal(err)
	}
	await := func(what string, holds func() bool) {
		for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("the referee did not %s", what)
			}
		}
	}
	await("reach its second step", func() bool { return strings.Count(allSent(dir), `"type":"step"`) == 2 })
	_, _ = bout.Process.Kill(), bout.Wait()
	for pid := range transcripts(dir) {
		await("end", func() bool {
			stat, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}
