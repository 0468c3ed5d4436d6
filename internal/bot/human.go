package bot

import (
	"errors"
	"strings"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/program"
)

// Human is the argument that seats a person. A file or a folder of that name comes first.
const Human = "human"

// ResolveSeats is ResolveAll for a match in which people may play too.
func ResolveSeats(g *engine.Game, args []string) ([]*Source, error) {
	return resolveEach(args, func(arg string) (*Source, error) {
		s, err := Resolve(g, arg)
		if !errors.Is(err, errHuman) {
			return s, err
		}
		name, rest, named := strings.Cut(arg, "=")
		if arg != Human && rest != Human {
			return nil, err
		}
		return &Source{Name: name, Human: true, named: named}, nil
	})
}

var errHuman = errors.New(`"` + Human + `" is a person, who can play only a single match, as in "` + program.Command("play") +
	` GAME ` + Human + ` house:greedy"; give a bot here`)
