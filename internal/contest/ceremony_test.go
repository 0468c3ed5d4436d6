package contest_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/tournament/ceremony"
)

// presentUntil moves the hall on to the next scene of a kind.
func (f *fixture) presentUntil(kind ceremony.Kind) ceremony.View {
	f.t.Helper()
	for show := must(f.Ceremonies.Show(bg, f.admin, "")); ; {
		if show.View().Last {
			f.t.Fatalf("the show has ended without a scene of the kind %s", kind)
		}
		if show = must(f.Ceremonies.Apply(bg, f.admin, "", ceremony.Command{From: show.State().At, By: 1})); show.View().Kind == kind {
			return show.View()
		}
	}
}

func (f *fixture) publicFinalIDs() (ids []api.MatchID) {
	for _, m := range f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch}) {
		ids = append(ids, m.ID)
	}
	return ids
}

func TestACeremonyTellsARoundRobinAndThenAFinal(t *testing.T) {
	f := start(t, longMatches+"[[finals]]\nformat = 'round-robin'\ngames = 1\n[[finals]]\nentrants = 2\n")
	_, err := f.Ceremonies.Apply(bg, f.admin, "", ceremony.Command{By: 1})
	f.refused(err, api.ErrConflict, "have not started")
	equal(t, "the scene before the finals", must(f.Ceremonies.Follow(bg, "")).Kind, ceremony.Opening)
	f.field(4)
	f.playFinals()
	for round := 1; round <= 3; round++ {
		equal(t, "the round", f.presentUntil(ceremony.Results).Round, fmt.Sprintf("Round %d of 3", round))
		stages := f.publicFinals().Stages
		equal(t, "the public matches", stages[0].Matches, 2*round)
		equal(t, "the finalists are known", len(stages[1].Standings) > 0, round == 3)
		recap := must(f.Ceremonies.Recap(bg, "")).Seek(ceremony.Cue{Stage: 9}, 0)
		equal(t, "the recap has the round-robin", len(recap.Told()[1]) > 0, round == 3)
		equal(t, "the recap has the final", len(recap.Told()[2]) > 0, false)
	}
	equal(t, "the stage of the round Final", f.presentUntil(ceremony.Play).Stage, "")
	equal(t, "the replay that a phone gets", must(f.Ceremonies.Follow(bg, "")).Games[0].Replay, "")
	equal(t, "the winner during the final", f.publicFinals().Winner, "")
	f.presentUntil(ceremony.Result)
	equal(t, "the phase", f.publicFinals().Phase, api.FinalsRevealed)
	equal(t, "the podium's first", f.presentUntil(ceremony.Podium).Teams[0].Name, "ann")

	f.ok(f.Finals.Cancel(bg, f.admin, ""))
	f.playFinals()
	equal(t, "the scene after starting again", must(f.Ceremonies.Follow(bg, "")).Kind, ceremony.Opening)
}

func TestADisqualificationLeavesWhatACeremonyHasTold(t *testing.T) {
	for _, format := range []string{"single-elimination", "round-robin"} {
		t.Run(format, func(t *testing.T) {
			f := start(t, longMatches+"[[finals]]\nformat = '"+format+"'\n")
			f.field(4)
			f.playFinals()
			told := f.presentUntil(ceremony.Result).Pairing
			before := f.publicFinalIDs()
			f.ok(f.Teams.Disqualify(bg, f.admin, told.Sides[0].Name, "cheating"))
			f.awaitFinals()
			if after := f.publicFinalIDs(); len(before) == 0 || !slices.Equal(after, before) {
				t.Errorf("the public matches were %v, and are %v", before, after)
			}
			for _, team := range f.presentUntil(ceremony.Podium).Teams {
				equal(t, "the disqualified team is on the podium", team.Name == told.Sides[0].Name, false)
			}
			equal(t, "the phase", f.publicFinals().Phase, api.FinalsRevealed)
		})
	}
}

func TestAFinalsMatchHasInPublicTheTimeOfItsReveal(t *testing.T) {
	f := start(t, longMatches)
	f.pause(api.LadderActivity, true)
	f.field(4)
	f.playCup("")
	later := f.now().Add(time.Hour - time.Second)
	f.ahead.Store(int64(time.Hour))
	f.presentUntil(ceremony.Result)
	first := f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch})[0]
	f.ahead.Store(int64(2 * time.Hour))
	must(f.Finals.Reveal(bg, f.admin, "", true))
	equal(t, "a told match's time, once its round is revealed", must(f.Matches.Get(bg, anonymous, first.ID)).FinishedAt, first.FinishedAt)
	for _, m := range f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch}) {
		equal(t, "the public's times are the reveal's", m.QueuedAt.After(later) && m.FinishedAt.Equal(m.QueuedAt), true)
		equal(t, "the organiser has the real one", must(f.Matches.Get(bg, f.admin, m.ID)).FinishedAt.Before(later), true)
	}
	equal(t, "the award's time is the reveal's", must(f.Profiles.Awards(bg)).Awards[0].First[0].At.After(later), true)
}

func TestAPairingsIDsDoNotCountAnothersTieBreaks(t *testing.T) {
	f := start(t, longMatches)
	f.field(4)
	f.rest()
	f.pause(api.LadderActivity, true)
	var worlds []string
	for _, ann := range []string{"idle", "greedy"} {
		f.intercept(standIns(map[string]string{"ann": ann, "bob": "idle", "cat": "idle", "dan": "idle"}))
		f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
		f.awaitFinals()
		pairings := f.finals().Stages[0].Rounds[0].Pairings
		equal(t, "ann has tie-breaks", len(pairings[0].Matches) > 2, ann == "idle")
		var offsets []api.MatchID
		for _, id := range pairings[1].Matches {
			offsets = append(offsets, id-pairings[1].Matches[0])
		}
		equal(t, "the other pairing's matches", len(offsets), 8)
		worlds = append(worlds, fmt.Sprint(offsets))
		f.ok(f.Finals.Cancel(bg, f.admin, ""))
	}
	equal(t, "the other pairing's ids", worlds[1], worlds[0])
}
