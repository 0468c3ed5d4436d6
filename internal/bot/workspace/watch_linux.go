package workspace

import (
	"encoding/binary"
	"errors"
	"sync"

	"golang.org/x/sys/unix"
)

const writeEvents = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CLOSE_WRITE | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE |
	unix.IN_DELETE_SELF | unix.IN_MOVE_SELF

// watch tells in one system call that nothing was written to some folders. It reads inotify itself, since
// the kernel queues an event before the write returns, and a library's channel would deliver it later.
type watch struct {
	descriptors []int
	// clean is guarded by events.mu.
	clean bool
}

// events is shared, since a user has only 128 instances of inotify for all programs.
var events struct {
	mu      sync.Mutex
	watches map[int]*watch
	buffer  [4096]byte
}

var inotify = sync.OnceValues(func() (int, error) {
	events.watches = map[int]*watch{}
	return unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
})

// start does nothing if inotify has no room for more watches. Changed then checks every file.
func (w *watch) start(folders []string) {
	events.mu.Lock()
	defer events.mu.Unlock()
	fd, err := inotify()
	if err != nil {
		return
	}
	for _, folder := range folders {
		descriptor, err := unix.InotifyAddWatch(fd, folder, writeEvents)
		if err != nil {
			return
		}
		w.descriptors, events.watches[descriptor] = append(w.descriptors, descriptor), w
	}
	w.clean = true
}

func (w *watch) stop() {
	events.mu.Lock()
	defer events.mu.Unlock()
	for _, descriptor := range w.descriptors {
		fd, _ := inotify()
		_, _ = unix.InotifyRmWatch(fd, uint32(descriptor)) // It fails if the folder is gone.
		delete(events.watches, descriptor)
	}
	w.descriptors, w.clean = nil, false
}

// unchanged reports whether it is certain that nothing was written since start.
func (w *watch) unchanged() bool {
	if len(w.descriptors) == 0 {
		return false
	}
	events.mu.Lock()
	defer events.mu.Unlock()
	fd, _ := inotify()
	for w.clean {
		n, err := unix.Read(fd, events.buffer[:])
		if err != nil {
			return errors.Is(err, unix.EAGAIN)
		}
		deliver(events.buffer[:n])
	}
	return false
}

func deliver(data []byte) {
	for len(data) > 0 {
		var event unix.InotifyEvent
		size, _ := binary.Decode(data, binary.NativeEndian, &event) // The kernel returns whole events.
		data = data[size+int(event.Len):]
		if w := events.watches[int(event.Wd)]; w != nil {
			w.clean = false
		}
		if event.Mask&unix.IN_Q_OVERFLOW != 0 {
			for _, w := range events.watches {
				w.clean = false
			}
		}
	}
}
