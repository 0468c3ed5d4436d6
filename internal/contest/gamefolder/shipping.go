package gamefolder

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/match/conformance"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

// ShippingCheck plays a game with only the files that a contest would copy.
func ShippingCheck(ctx context.Context, g *conformance.Subject) conformance.Check {
	return conformance.Check{Name: "shipping", Run: func() error {
		pack, leftOut, err := readPack(g.Game)
		if err != nil {
			return err
		}
		copied, err := runner.OpenPack(ctx, pack, func() *sandbox.Policy { return nil }, 1)
		if err == nil {
			defer copied.Close()
			err = conformance.CheckCopy(copied, g.MaxSteps)
		}
		return withLeftOut(err, leftOut)
	}}
}

// readPack is gamepack.Read for a game whose command must work on other machines.
func readPack(g *engine.Game, skip ...string) (pack *gamepack.Pack, leftOut []string, err error) {
	for _, word := range g.Referee {
		if strings.HasPrefix(word, "../") || filepath.IsAbs(word) && fileset.Within(g.Dir, word) {
			return nil, nil, fmt.Errorf("referee in %s has %.80q, which workers and teams will not have; put it in the game's folder, and give its path from there", referee.Manifest, word)
		}
	}
	return gamepack.Read(g.Dir, g.Shipped, skip...)
}

// withLeftOut adds the likely cause to the failure of a copy. It accepts nil.
func withLeftOut(err error, leftOut []string) error {
	if err == nil || len(leftOut) == 0 {
		return err
	}
	return fmt.Errorf("%w\nthe copy for workers and teams lacks %s\nname what the referee needs, in full, under include in %s", err, outline(leftOut), referee.Manifest)
}

// namedFiles is how many a message names.
const namedFiles = 40

func listNames(names []string) string {
	if len(names) > namedFiles {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:namedFiles], ", "), len(names)-namedFiles)
	}
	return strings.Join(names, ", ")
}

// outline leaves nothing at the top of the folder unnamed, however many files there are below.
func outline(names []string) string {
	if len(names) <= namedFiles {
		return listNames(names)
	}
	counts := map[string]int{}
	for _, name := range names {
		top, _, _ := strings.Cut(name, "/")
		counts[top]++
	}
	tops := slices.Sorted(maps.Keys(counts))
	for i, top := range tops {
		if !slices.Contains(names, top) {
			tops[i] = fmt.Sprintf("%s/ (%d)", top, counts[top])
		}
	}
	return strings.Join(tops, ", ")
}
