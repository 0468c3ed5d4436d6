package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	json "github.com/go-json-experiment/json/v1"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/match/sim"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

// errorObject is an error as --json prints it. docs/playing.md lists the kinds.
type errorObject struct {
	Kind string `json:"kind"`
	// Message is what standard error says, with the remedy if one is known.
	Message string `json:"message"`
	// Hint is that remedy, or else the next thing to try for any failure of this kind.
	Hint string `json:"hint"`
}

const usageKind = "usage"

// remedy finds it in a message, which we write as "cause; remedy". The cause may quote or bracket a semicolon.
var remedy = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:"(?:[^"\\]|\\.)*"|\x60[^\x60]*\x60|\([^()]*\)|[^"\x60(\n])*?; (.+)`)
})

// classify chooses the kind by an error's type, never by its words.
func classify(cmd *cobra.Command, err error) errorObject {
	isAny := func(targets ...error) bool {
		return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
	}
	message := plain.Text(err.Error())
	f := func(kind, hint string) errorObject {
		if found := remedy().FindStringSubmatch(message); found != nil {
			hint = found[1]
		}
		return errorObject{kind, message, hint}
	}
	help := "see: " + cmd.CommandPath() + " --help"
	switch ctx := cmd.Context(); {
	case ctx != nil && ctx.Err() != nil && isAny(ctx.Err(), referee.ErrClosed):
		return errorObject{"interrupted", "interrupted", "run the command again; a run with --out resumes"}
	case is[*engine.PanicError](err):
		return errorObject{"gameBug", message, "report it to the game's authors, with the stack from standard error"}
	case is[usageError](err), is[batch.UsageError](err), is[bot.ArgumentError](err), is[sim.NameError](err), is[client.ArgumentError](err):
		return f(usageKind, help)
	case is[*bot.BuildError](err), is[batch.BotError](err):
		// The message holds a compiler's or a bot's own output, whose semicolons mean nothing.
		return errorObject{"bot", message, "fix the bot, and try it with " + program.Command("play") + "; " + program.Command("doctor") + " checks the toolchains"}
	case isAny(replay.ErrNewer):
		return f("replay", "upgrade "+program.Name())
	case isAny(replay.ErrNotReplay, replay.ErrCut, replay.ErrDamaged, replay.ErrOversized):
		return f("replay", "name a whole "+replay.Extension+" file; copy or download it again")
	case is[*replay.Difference](err), is[*replay.Divergence](err):
		return f("differs", "look at that step with "+program.Command("replay show FILE --step N"))
	case isAny(api.ErrNotLoggedIn):
		return f("notLoggedIn", "give a valid token with --token or BOUT_TOKEN, or use "+program.Command("login"))
	case isAny(api.ErrTooMany):
		return f("tooMany", "wait, and try again")
	case is[*api.Error](err):
		return f("refused", "the same request will be refused again; "+help)
	case client.IsUnreachable(err), is[*net.OpError](err):
		return f("network", "check the address and the connection, and try again")
	case isAny(fs.ErrNotExist, fs.ErrPermission), is[*fs.PathError](err):
		return f("file", "check the path and its permissions")
	}
	return f("failed", help)
}

// explain prints an error and chooses the exit status. If standard output has been used, the error
// is left out of it, so that it stays one document.
func (a *app) explain(err error, outputUsed bool) int {
	f := classify(a.command, err)
	fmt.Fprintln(a.Err, program.Name()+":", f.Message)
	if bug, ok := errors.AsType[*engine.PanicError](err); ok && bug.Stack != nil {
		fmt.Fprintf(a.Err, "\nPlease report it to the game's authors, with this:\n%s", bug.Stack)
	}
	if !outputUsed {
		_ = a.report(map[string]errorObject{"error": f}, func() {}) // Standard error has told of the failure.
	}
	if f.Kind == usageKind {
		return exitUsage
	}
	return exitFailed
}

// reportWith is report for a struct that may come with a failure, which it returns. With --json, the
// failure is one more key, "error".
func (a *app) reportWith(err error, v any, text func()) error {
	if err == nil || !a.json {
		return errors.Join(err, a.report(v, text))
	}
	result, encodeErr := json.Marshal(v)
	if encodeErr != nil {
		return errors.Join(err, encodeErr)
	}
	object, _ := json.Marshal(classify(a.command, err)) // It holds only strings.
	a.printf(`%s,"error":%s}`+"\n", bytes.TrimSuffix(result, []byte("}")), object)
	return err
}

// asksForJSON finds --json in a command line whose flags could not all be read.
func asksForJSON(args []string) (asked bool) {
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if name, value, given := strings.Cut(arg, "="); name == "--json" {
			on, _ := strconv.ParseBool(value)
			asked = on || !given
		}
	}
	return asked
}
