package vinyl

import "testing"

func TestExplainTellsOfBurntVinyl(t *testing.T) {
	// From 100 units away, a beam of 500 does 12 tons of damage.
	for vinyl, want := range map[[2]float64]string{
		{5, 15}:  "The station with more vinyl wins, by 5.0 t to 3.0 t. Lasers burnt 12.0 t in the loser's station.",
		{5, 20}:  "The station with more vinyl wins, by 8.0 t to 5.0 t. Lasers burnt 12.0 t in the winner's station.",
		{0, 11}:  "Both stations hold 0.0 t of vinyl. Lasers burnt 11.0 t in them.",
		{2.5, 0}: "The station with more vinyl wins, by 2.5 t to 0.0 t.",
	} {
		s := scene{ours: []Ship{flying(0, 156, 256)}, vinyl: vinyl}.state(t, standardRules())
		s.Step([]Action{{Orders: []Order{{Laser: 500}}}, {}}, nil)
		var copied State
		if copied.CopyFrom(s); copied.Explain() != want {
			t.Errorf("from %v: got %q, want %q", vinyl, copied.Explain(), want)
		}
	}
}
