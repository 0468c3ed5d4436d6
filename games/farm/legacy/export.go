package legacy

import (
	"io"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
)

type record = game.Record[farm.Rules, farm.View, farm.Action]

// loggedSeat is the seat whose states the original logged.
const loggedSeat = 1

// export writes game.json, a state at a time.
func export(w io.Writer, match record) error {
	states := newStateWriter(&match.Rules, match.Players)
	var (
		view    farm.View
		log     game.Log
		written int
	)
	writeState := func() error {
		opening := ","
		if written++; written == 1 {
			opening = `{"states":[`
		}
		if _, err := io.WriteString(w, opening); err != nil {
			return err
		}
		return states.write(w, &view, feedback(&log), "")
	}
	for step := 0; ; step++ {
		match.State.View(loggedSeat, &view)
		last := step == len(match.Actions)
		// The visualizer refuses a file without states, so a match that never began shows the opening.
		if view.Phase == farm.PhaseMove || last && written == 0 {
			if err := writeState(); err != nil {
				return err
			}
		}
		if last {
			break
		}
		log.Reset()
		match.State.Step(match.Actions[step], &log)
	}
	_, err := w.Write(closing(&match))
	return err
}

func feedback(log *game.Log) (reasons []string) {
	for _, r := range log.Rejections {
		if r.Seat == loggedSeat {
			reasons = append(reasons, r.String())
		}
	}
	return reasons
}

// closing is what follows the last state.
func closing(match *record) (t text) {
	t.name(`],"p1_status":`, status(match, 0))
	t.name(`,"p2_status":`, status(match, 1))
	if !slices.ContainsFunc(match.Forfeits, func(how string) bool { return how != "" }) {
		earned := match.State.Result().Achievements
		t.strings(`,"p1_achievements":`, titles(earned[0]))
		t.strings(`,"p2_achievements":`, titles(earned[1]))
	}
	t.raw("}\n")
	return t
}

func status(match *record, seat int) string {
	switch ranks := match.Result.Ranks; {
	case match.Forfeits[seat] != "":
		return "ERROR"
	case ranks[seat] < ranks[1-seat]:
		return "WON"
	case ranks[seat] > ranks[1-seat]:
		return "LOST"
	}
	return "TIED"
}

func titles(ids []string) []string {
	title := farm.Def().Achievements
	title["honestWork"] = "It Ain't Much, but It's Honest Work" // the engine's spelling, not the rules'
	out := make([]string, len(ids))
	for i, id := range ids {
		out[i] = title[id]
	}
	return out
}
