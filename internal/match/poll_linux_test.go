package match

import (
	"os"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// Go's runtime signals its own threads all the time, and the system never restarts a poll.
func TestASignalIsNotTheEndOfAWait(t *testing.T) {
	silent, unwritten, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	defer unwritten.Close()
	var p poller
	p.add(int(silent.Fd()))
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	thread, ctx := unix.Gettid(), t.Context()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(time.Millisecond) {
			_ = unix.Tgkill(os.Getpid(), thread, unix.SIGURG)
		}
	}()
	if !p.wait(time.Minute) {
		t.Error("an interrupted wait said that its time was up")
	}
	if p.wait(0) {
		t.Error("a wait with no time left went on")
	}
}
