package stats

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxLostLeads is how many of a bot's lost leads are named.
const maxLostLeads = 3

// leadTally follows a bot's lead through its losses.
type leadTally struct {
	lostAt, behindFrom histogram
	notBehind          int
	largest            []LostLead
}

// add takes the lead in the opening position and after each step, so step n leads to index n+1.
func (t *leadTally) add(replay string, lead []float64) {
	if len(lead) == 0 || lead[len(lead)-1] >= 0 {
		t.notBehind++
		return
	}
	step := len(lead) - 1
	for step > 0 && lead[step] < 0 {
		step--
	}
	peak := slices.Max(lead)
	if peak <= 0 {
		*entry(&t.behindFrom, step)++
		return
	}
	*entry(&t.lostAt, step)++
	t.largest = append(t.largest, LostLead{Replay: replay, Lead: roundSum(peak), LeadStep: slices.Index(lead, peak) - 1, Step: step})
	slices.SortFunc(t.largest, func(a, b LostLead) int {
		return cmp.Or(cmp.Compare(b.Lead, a.Lead), a.Step-b.Step, a.LeadStep-b.LeadStep, strings.Compare(a.Replay, b.Replay))
	})
	// Matches that repeat each other would fill the list.
	t.largest = slices.CompactFunc(t.largest, func(a, b LostLead) bool { return a.Lead == b.Lead && a.Step == b.Step && a.LeadStep == b.LeadStep })
	t.largest = t.largest[:min(len(t.largest), maxLostLeads)]
}

func (t *leadTally) summary() *Lead {
	return &Lead{
		Lost: t.lostAt.total(), NeverLed: t.behindFrom.total(), NotBehind: t.notBehind,
		LostAt: t.lostAt.quartiles(), BehindFrom: t.behindFrom.quartiles(), Largest: append([]LostLead{}, t.largest...),
	}
}

// histogram counts matches by step.
type histogram map[int]*int

func (h histogram) total() (n int) {
	for _, count := range h {
		n += *count
	}
	return n
}

// quartiles are by nearest rank, and nil if there are no matches.
func (h histogram) quartiles() *Quartiles {
	if len(h) == 0 {
		return nil
	}
	var at []int
	seen, total := 0, h.total()
	for _, step := range slices.Sorted(maps.Keys(h)) {
		for seen += *h[step]; len(at) < 3 && 4*seen >= (len(at)+1)*total; {
			at = append(at, step)
		}
	}
	return &Quartiles{Low: at[0], Median: at[1], High: at[2]}
}
