package finals

import (
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament"
)

func TestStagesShareOutTheMapsThatTheyHaveInCommon(t *testing.T) {
	// Each letter is a map. The stages are brackets of 8, 4 and 2 teams, so of 3, 2 and 1 rounds.
	for named, want := range map[string]string{
		"abcde abcde":             "abc de",
		"abcdefghijk abcdefghijk": "abcdefg hijk",
		"abcdef abcdef fedcba":    "abc de f",
		"abc abc":                 "a bc",
		"ab ab":                   "a b",
		"ab ab ab":                "a a b",
		"a a":                     "a a",
		"abc c":                   "ab c",
		"a abc":                   "a bc",
		"ab bc":                   "a bc",
		"abcdef abcdef c":         "abd ef c",
		"ab cd":                   "ab cd",
		"ab a b":                  "ab a b",
	} {
		var plans []store.Stage
		for i, letters := range strings.Fields(named) {
			plan := store.Stage{Format: tournament.SingleElimination, Seats: 2, Entrants: 8 >> i, DealMaps: true}
			for letter := range strings.SplitSeq(letters, "") {
				plan.Maps = append(plan.Maps, config.Map{Name: letter, Source: letter})
			}
			plans = append(plans, plan)
		}
		shareMaps(plans, 20)
		var got []string
		for _, plan := range plans {
			got = append(got, strings.Join(plan.Maps.Names(), ""))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("stages that name %s play %v, want %s", named, got, want)
		}
	}
}
