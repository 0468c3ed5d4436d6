package site

import (
	"context"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

const adminFinalsPath = adminPath + "/finals"

// progress is how far a tournament has come, without any result.
type progress struct {
	api.Tournament
	Plan api.FinalsPlan
	// Reason is why the server paused it.
	Reason string
	Stages []stageProgress
}

type stageProgress struct {
	Name, Format string
	// Played leaves out tie-breaks beyond the Total, which would tell how close it was.
	Played, Total, Revealed int
}

func (s *site) finalsScreen(v *visit) (page, error) {
	var all []progress
	for _, t := range s.Contest.Finals.Tournaments(v.who) {
		finals, err := s.Contest.Finals.Get(v.Context(), v.who, t.Name)
		if err != nil {
			return page{}, err
		}
		p := progress{Tournament: t, Plan: finals.Plan, Reason: finals.Reason}
		for _, stage := range finals.Stages {
			p.Stages = append(p.Stages, stageProgress{stage.Name, string(stage.Format), min(stage.Matches, stage.Total), stage.Total, stage.Revealed})
		}
		all = append(all, p)
	}
	return page{Template: "admin-finals", Screen: "finals", Title: "Finals", Refresh: often, Data: all}, nil
}

func (s *site) finalsActions() map[string]action {
	finals := s.Contest.Finals
	// plain is an action whose question needs only the tournament's name.
	plain := func(do func(context.Context, auth.Caller, string) error, done string, q question) action {
		return action{s.finalsScreen, func(v *visit) (question, error) { return q.ofTournament(v), nil }, func(v *visit) (outcome, error) {
			return outcome{to: adminFinalsPath, done: done}, do(v.Context(), v.who, v.field("tournament"))
		}}
	}
	return map[string]action{
		"/finals/freeze": plain(finals.Freeze, "The entries are frozen.", question{Title: "Freeze the entries for %s?", Button: "Freeze", Effects: []string{
			"Each team’s active version becomes its entry. Pushes that are on their way still count, and a team with an extension has that much longer.",
			"Later pushes are for practice only.",
		}}),
		"/finals/unfreeze": plain(finals.Unfreeze, "The entries are open again.", question{Title: "Open the entries for %s again?", Button: "Open the entries", Effects: []string{
			"Each team’s entry follows its active version again, even one that was pushed after the freeze.",
		}}),
		"/finals/cancel": plain(finals.Cancel, "The finals are cancelled. The entries stay frozen.", question{Title: "Cancel %s?", Button: "Void every result", Effects: []string{
			"All their matches become void and hidden, the revealed ones too. This cannot be undone.",
			"The entries stay frozen. A new start has new seeds, and may have another winner.",
		}}),
		"/finals/start": {s.finalsScreen, s.askStart, func(v *visit) (outcome, error) {
			how := api.FinalsStart{Now: v.PostForm.Has("now"), Force: v.PostForm.Has("force")}
			return outcome{to: adminFinalsPath, done: "The finals have started, in secret."}, finals.Start(v.Context(), v.who, v.field("tournament"), how)
		}},
		"/finals/reveal": {s.finalsScreen, s.askReveal, func(v *visit) (outcome, error) {
			last, err := finals.Reveal(v.Context(), v.who, v.field("tournament"), v.PostForm.Has("all"))
			return outcome{to: adminFinalsPath, done: fmt.Sprintf("Round %d of %s is public.", last.Round, last.Name)}, err
		}},
	}
}

// ofTournament puts the form's tournament in the title.
func (q question) ofTournament(v *visit) question {
	q.Title, q.Back = fmt.Sprintf(q.Title, api.FinalsTitle(v.field("tournament"))), adminFinalsPath
	return q
}

func (s *site) askStart(v *visit) (question, error) {
	finals, err := s.Contest.Finals.Get(v.Context(), v.who, v.field("tournament"))
	if err == nil && finals.Phase == api.FinalsSettling && v.PostForm.Has("now") {
		return question{Title: "Seed %s from the ladder as it stands?", Button: "Stop waiting", Effects: []string{
			"Entries that have not had their placement matches may be seeded too low or too high.",
		}}.ofTournament(v), nil
	}
	plan, err := s.Contest.Finals.Estimate(v.Context(), v.who, v.field("tournament"))
	return question{
		Title: "Start %s?", Button: "Start", Quote: fmt.Sprintf("They take at least %v.", plan),
		Effects: []string{"The entries freeze, if they have not. Every stage is played in secret, and nothing is public until you reveal it."},
		Options: []option{
			{"now", "Seed from the ladder as it stands, without waiting for placement matches (--now)"},
			{"force", "Start even if they would take over a day, and end any extension that is running (--force)"},
		},
	}.ofTournament(v), err
}

// askReveal names the round, so that an answer never reveals another than the one that was meant.
func (s *site) askReveal(v *visit) (question, error) {
	q := question{Title: "Reveal all that has been played of %s?", Button: "Reveal", Effects: []string{
		"Everyone sees the results, matches and replays at once. A ceremony reveals them by itself, so do not do this before one.",
	}}.ofTournament(v)
	public, err := s.Contest.Finals.Get(v.Context(), auth.Caller{}, v.field("tournament"))
	if i := slices.IndexFunc(public.Stages, func(stage api.Stage) bool { return !stage.Over }); i >= 0 && !v.PostForm.Has("all") {
		stage := public.Stages[i].Name
		if public.Tournament != api.DefaultTournament {
			stage += ", in " + api.FinalsTitle(public.Tournament)
		}
		q.Title = fmt.Sprintf("Reveal round %d of %s?", public.Stages[i].Revealed+1, stage)
	}
	return q, err
}
