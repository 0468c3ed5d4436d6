// Package program knows which binary is running: bout itself, or an organiser's with other games.
package program

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"sync"
)

const (
	// Module is the path of bout's Go module.
	Module = "github.com/bout-arena/bout"

	stock = "bout"
)

// The module's own files. Package bout sets them, as no other can embed them.
var (
	GoMod []byte
	GoSum []byte
)

// Name is the first word of a command that a user can copy. An organiser's binary goes by the name
// under which it was started.
func Name() string { return name() }

// Command returns a command line for a message or a help text: Command("admin workers") is
// "bout admin workers", or the same with an organiser's binary in bout's place.
func Command(args string) string { return Name() + " " + args }

var name = sync.OnceValue(func() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || len(os.Args) == 0 {
		return stock
	}
	return nameOf(info.Main.Path, os.Args[0])
})

// plainWord needs no quoting in a shell, an address or a page.
var plainWord = regexp.MustCompile(`^\w[\w.-]{0,63}$`)

func nameOf(mainModule, started string) string {
	base := filepath.Base(started)
	if strings.EqualFold(filepath.Ext(base), ".exe") {
		base = strings.TrimSuffix(base, filepath.Ext(base))
	}
	if mainModule == Module || mainModule == "" || !plainWord.MatchString(base) {
		return stock
	}
	return base
}

// Reword makes a message or a help text, which is written for bout, name the running binary. It
// changes "bout" where that starts a command or means this binary, and not in bout.toml, match.bout
// or "a bout replay".
func Reword(text string) string { return reword(text, Name()) }

var mention = sync.OnceValue(func() *regexp.Regexp {
	const commands = "activate|admin|challenge|compare|completion|discard|doctor|download|games|help|leaderboard|login|man|matches|" +
		"new|play|push|register|replay (?:export|feed|redact|show|verify)|rules|serve|sim|status|tournament|version|view|worker"
	return regexp.MustCompile("(^|[\\s\"`(])bout( (?:" + commands + ")\\b)|(\\bthis )bout( |$)")
})

func reword(text, name string) string {
	if name == stock {
		return text
	}
	return mention().ReplaceAllString(text, "${1}${3}"+name+"${2}${4}")
}
