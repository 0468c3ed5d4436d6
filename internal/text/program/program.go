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
