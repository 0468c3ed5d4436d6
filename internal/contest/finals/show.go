package finals

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/tournament"
	"github.com/bout-arena/bout/internal/tournament/ceremony"
)

// An audience decides what a show is made from.
type audience int

const (
	// hall has every result, and the names of the teams' members.
	hall audience = iota
	// followers have the hall's script, of which they are given only the scene that it is at.
	followers
	// latecomers have the public results alone, and start from the opening.
	latecomers
)

func newShow(tx *store.Tx, config *settings.Settings, f *store.Finals, awards api.Awards, a audience) (*ceremony.Show, error) {
	event := &ceremony.Event{Title: config.Title, Teams: teamsFor(tx, a), Disqualified: f.Disqualified, Awards: ceremonyAwards(awards)}
	if f.Name != api.DefaultTournament {
		event.Title += ": " + f.Name
	}
	withHidden, over := a != latecomers, len(f.Stages) > 0
	for i := range f.Stages {
		plan := &f.Stages[i]
		stage := ceremony.Stage{Name: plan.Name}
		// A stage's field gives away the results of the one before.
		if over && plan.Field != nil {
			stage.Config = configOf(plan)
			for m := range tx.StageResults(f.ID, i+1, withHidden) {
				stage.Matches = append(stage.Matches, ceremonyMatch(m))
			}
		}
		event.Stages = append(event.Stages, stage)
		over = over && plan.LastRound > 0 && (withHidden || plan.IsPublic())
	}
	if over {
		for _, p := range describe(tx, config, f, withHidden).Ranking {
			event.Ranking = append(event.Ranking, ceremony.Placing{Rank: p.Rank, Name: p.Name})
		}
	}
	state := f.Ceremony
	if a == latecomers {
		state.At = ceremony.Cue{}
	}
	return ceremony.New(event, state)
}

func teamsFor(tx *store.Tx, a audience) map[string]ceremony.Team {
	teams := map[string]ceremony.Team{}
	for _, t := range tx.Teams() {
		team := ceremony.Team{DisplayName: t.DisplayName}
		if a == hall {
			for _, m := range slices.DeleteFunc(tx.Members(t.ID), func(m store.Member) bool { return m.Name == "" }) {
				team.Members = append(team.Members, m.Name)
			}
		}
		teams[t.Name] = team
	}
	return teams
}

func ceremonyMatch(m *store.Match) ceremony.Match {
	standings := m.Result.Standings()
	shown := ceremony.Match{
		Result: tournament.Result{ID: m.Slot, Seats: m.Result.Names(), Ranks: standings.Ranks, FailedToStart: m.Result.FailedToStart()},
		Scores: standings.Scores, Map: m.Result.Map, Hidden: m.Hidden,
		Forfeit: slices.ContainsFunc(m.Result.Players, func(p match.PlayerResult) bool { return p.Status != match.OK }),
	}
	if m.ReplayBytes > 0 {
		shown.Replay = "/matches/" + m.ID.String()
	}
	return shown
}

// ceremonyAwards returns those that have been earned, the rarest last.
func ceremonyAwards(awards api.Awards) (all []ceremony.Award) {
	names := func(earners []api.Earner) (teams []string) {
		for _, e := range earners {
			teams = append(teams, e.Team)
		}
		return teams
	}
	for _, a := range slices.SortedStableFunc(slices.Values(awards.Awards), func(a, b api.Award) int { return cmp.Compare(b.Teams, a.Teams) }) {
		if len(a.Most) > 0 {
			all = append(all, ceremony.Award{Title: a.Title, Description: a.Description, Honours: []ceremony.Honour{
				{Reason: "First to earn it", Teams: names(a.First)}, ceremony.MostOften(names(a.Most), a.Most[0].Times),
			}})
		}
	}
	return all
}
