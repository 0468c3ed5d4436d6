package game

import (
	"errors"
	"io"
	"io/fs"
	"time"
)

// Legacy lets bots written for a game's original contest play unmodified. It only translates: the
// platform owns processes, listeners and deadlines.
type Legacy[R, V, A any] struct {
	// Preset, optional, names the rules that those bots were written for.
	Preset string
	// Detect, optional, recognises a folder laid out as a contest entry. It returns nil and no error
	// for any other folder, and an error with the remedy for an entry that cannot be built here.
	Detect func(dir fs.FS) (*Launch, error)
	// Args gives the arguments that make a bot connect to this TCP port on 127.0.0.1. It is nil if
	// bots speak on standard input and output.
	Args func(port int) []string
	// Open does the handshake with a bot, within the start-up allowance.
	Open func(conn Conn, setup Setup[R]) (LegacyBot[V, A], error)
	// Export, optional, writes a match in the original contest's log format.
	Export func(w io.Writer, match Record[R, V, A]) error
}

// LegacyBot is a bot at the far end of a Conn. An error from it, or from Open, forfeits the match,
// and its text explains why. Wrap the Conn's errors with %w, so that a timeout stays one.
type LegacyBot[V, A any] interface {
	Bot[V, A]
	// End tells a bot that has not forfeited the last position and the result. The platform then
	// closes the connection, and ignores an error.
	End(view *V, result Result) error
}

// ErrOverLimit is wrapped by the error for a bot that has passed a limit, such as a message's size.
var ErrOverLimit = errors.New("over the limit")

// Conn is the buffered connection to a legacy bot. Every call fails once the bot is out of time or
// has written more than a match allows.
type Conn interface {
	io.ReadWriter
	// ReadLine returns the next line without its LF or CRLF, valid until the next call. A line of
	// more than 1 MiB is an error.
	ReadLine() ([]byte, error)
	// Wait waits for up to d, on the bot's clock, and reports whether there is input to read.
	Wait(d time.Duration) (bool, error)
}

// Launch says how to build and start a contest entry. Commands are not run by a shell. An entry with
// Build commands is built and run in a private copy of its folder, in which links are followed and
// all files have one modification time, except that objects, libraries and programs are older.
type Launch struct {
	// Build holds commands to run in order, in the entry's folder. It may be empty.
	Build [][]string
	// Run is the command that starts the bot, in the entry's folder. Legacy.Args are added to it.
	Run []string
	// Siblings names folders beside the entry's that the build needs. Those that exist are copied too,
	// but are pushed only if the entry's bout.toml includes them, and never enter a sandbox.
	Siblings []string
}

// Record is a finished match, to be played again by Legacy.Export.
type Record[R, V, A any] struct {
	Rules   R
	Players []string
	// State is at the opening position.
	State State[V, A]
	// Actions holds, for each step, an action for each seat.
	Actions [][]A
	// Result has the final ranks, which take forfeits into account.
	Result Result
	// Forfeits holds, by seat, "" or how it forfeited: failedToStart, crashed, timeout or overLimit.
	Forfeits []string
}
