package gametest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/conformance"
	"github.com/bout-arena/bout/internal/match/sim"
)

// Traces plays every *.jsonl and *.jsonl.gz file in dir as `bout sim` would, and checks the answers
// written in it under expect, expectView and expectResult.
func Traces[R, V, A any](t *testing.T, def game.Def[R, V, A], dir string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.jsonl*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no traces in %s", dir)
	}
	g := engine.New(def, nil, nil)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if err := (conformance.Check{Run: func() error { return checkTrace(t.Context(), g, path) }}).Try(); err != nil {
				t.Fatal(err)
			}
		})
	}
}

type answers struct {
	About        any
	Tolerance    *float64
	Expect       any
	ExpectView   map[string]any
	ExpectResult any
}

func checkTrace(ctx context.Context, g *engine.Game, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	simulator := &sim.Simulator{Games: engine.Games{g}}
	defer simulator.Close()
	tolerance, checked := 1e-6, 0
	err = sim.ReadLines(file, func(line []byte) error {
		output, err := simulator.Play(ctx, line)
		if err != nil {
			return err
		}
		var want answers
		if err := json.Unmarshal(line, &want); err != nil {
			return err
		}
		if want.Tolerance != nil {
			tolerance = *want.Tolerance
		}
		if want.Expect == nil && want.ExpectView == nil && want.ExpectResult == nil {
			return nil
		}
		checked++
		if err = want.check(output, tolerance); err != nil && want.About != nil {
			err = fmt.Errorf("%w (%v)", err, want.About)
		}
		return err
	})
	if err == nil && checked == 0 {
		return errors.New("the trace holds no answers")
	}
	return err
}

func (want *answers) check(output []byte, tolerance float64) error {
	var got struct {
		State, Result any
		Views         []any
	}
	if err := json.Unmarshal(output, &got); err != nil {
		return err
	}
	var faults []error
	if want.Expect != nil {
		faults = append(faults, subset(want.Expect, got.State, tolerance, "state"))
	}
	if want.ExpectResult != nil {
		faults = append(faults, subset(want.ExpectResult, got.Result, tolerance, "result"))
	}
	for key, view := range want.ExpectView {
		seat, err := strconv.Atoi(key)
		if err != nil || seat < 0 || seat >= len(got.Views) {
			return fmt.Errorf("expectView names %q, which is not a seat", key)
		}
		faults = append(faults, subset(view, got.Views[seat], tolerance, "views["+key+"]"))
	}
	return errors.Join(faults...)
}

// subset compares objects on want's keys only. A wanted null or [] also matches a missing key.
func subset(want, got any, tolerance float64, path string) error {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				if err := subset(want[key], got[key], tolerance, path+"."+key); err != nil {
					return err
				}
			}
			return nil
		}
	case []any:
		if list, ok := got.([]any); (ok || got == nil) && len(list) == len(want) {
			for i := range want {
				if err := subset(want[i], list[i], tolerance, path+"["+strconv.Itoa(i)+"]"); err != nil {
					return err
				}
			}
			return nil
		}
	case float64:
		if got, ok := got.(float64); ok && math.Abs(want-got) <= tolerance {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return fmt.Errorf("%s: want %.300s, got %.300s", path, conformance.Encode(want), conformance.Encode(got))
}
