package conformance

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/sim"
)

// Traces lists a check for each scenario in a folder, which plays it and compares the answers written in it.
func (g *Subject) Traces(ctx context.Context, dir string) (checks []Check) {
	names, _ := fs.Glob(os.DirFS(dir), "*.jsonl*") // The pattern is well formed.
	for _, name := range names {
		checks = append(checks, Check{Case: name, Name: "traces", Run: func() error {
			if err := try(func() error { return checkTrace(ctx, g.Game, filepath.Join(dir, name)) }); err != nil {
				// An unknown rule in a trace must not be taken for one on the command line.
				return errors.New(err.Error())
			}
			return nil
		}})
	}
	return checks
}

// only lets a trace name its game as "." too, which is how sim would find it from its folder.
type only struct{ *engine.Game }

func (g only) Find(name string) (*engine.Game, error) {
	if name == "." {
		return g.Game, nil
	}
	return engine.Games{g.Game}.Find(name)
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
	simulator := &sim.Simulator{Games: only{g}}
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
	return fmt.Errorf("%s: want %.300s, got %.300s", path, Encode(want), Encode(got))
}
