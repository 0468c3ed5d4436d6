package contest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/runner"
)

func overall(f api.Finals) string {
	var lines []string
	for _, p := range f.Ranking {
		lines = append(lines, fmt.Sprint(p.Rank, p.Name, "/", p.Stage))
	}
	return strings.Join(lines, " ")
}

func (f *fixture) publicFinals() api.Finals { return must(f.Finals.Get(bg, anonymous, "")) }

// seeded plays finals whose seeds are drawn by lot. Its teams go by the labels given for the seeds, and play by their alphabet.
type seeded struct {
	*fixture
	// team holds the teams by label.
	team map[string]string
	// labels writes those in place of teams.
	labels *strings.Replacer
}

func playSeeded(t *testing.T, config string, labels ...string) seeded {
	var teams []string
	for i := range labels {
		teams = append(teams, fmt.Sprint("T", i))
	}
	f := seeded{fixture: alphabet(t, config, teams...), team: map[string]string{}}
	known := make(chan struct{})
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		<-known
		return f.play(ctx, job, next)
	})
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
	f.until("the seeds are given", func() bool { return f.Finals.Phase(f.admin) == api.FinalsPlaying })
	var pairs []string
	field := names(f.finals().Stages[0].Standings)
	for i, team := range slices.Concat(field, slices.DeleteFunc(teams, func(team string) bool { return slices.Contains(field, team) })) {
		f.team[labels[i]], pairs = team, append(pairs, team, labels[i])
	}
	f.labels = strings.NewReplacer(pairs...)
	close(known)
	f.awaitFinals()
	return f
}

func (f seeded) play(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
	labelled := job
	labelled.Bots = slices.Clone(job.Bots)
	for seat, b := range job.Bots {
		labelled.Bots[seat].Name = f.labels.Replace(b.Name)
	}
	result, err := byAlphabet(ctx, labelled, next)
	for seat, b := range job.Bots {
		result.Match.Players[seat].Name = b.Name
	}
	return result, err
}

func (f seeded) equal(what, got, want string) {
	f.t.Helper()
	equal(f.t, what, f.labels.Replace(got), want)
}

func TestHeatsAndTheOverallRanking(t *testing.T) {
	f := playSeeded(t, "seats = 4\n[[finals]]\nname = 'Heats'\nentrants = 7\n[[finals]]\nentrants = 2", "a", "b", "c", "d", "e", "f", "g", "h")
	heats := f.finals().Stages[0]
	// The heats are a, d, e and b, c, f, g.
	f.equal("the heats", fmt.Sprint(heats.Format, " ", heats.Advance, " ", heats.Matches, " ", ranking(heats)), "heats 2 11 1a 2b 3c 4d 5e 5f 7g")
	equal(t, "who is known to be in the last heat", len(f.publicFinals().Stages[0].Rounds), 1)

	must(f.Finals.Reveal(bg, f.admin, "", false))
	seen := f.publicFinals()
	equal(t, "the last heat, once the first are revealed", fmt.Sprint(len(seen.Stages[0].Rounds[1].Pairings[0].Sides), seen.Stages[0].Matches, len(seen.Ranking)), "4 7 0")
	f.ok(f.Teams.Disqualify(bg, f.admin, f.team["b"], ""))
	f.awaitFinals()
	must(f.Finals.Reveal(bg, f.admin, "", true))
	f.equal("the ranking", overall(f.publicFinals()), "1a/Final 2c/Final 3d/Heats 4e/Heats 4f/Heats 6g/Heats 7h/ 0b/Heats")
}

func TestAPlayOffIsARoundOfItsOwn(t *testing.T) {
	f := playSeeded(t, "[[finals]]\nformat = 'round-robin'", "amy", "ann", "art", "bob")
	// Three are level to the end. amy has a bye, and each of two heats goes to the better seed after three rotations.
	stage := f.finals().Stages[0]
	f.equal("the stage", fmt.Sprint(stage.Matches, " ", ranking(stage)), "24 1amy 2ann 3art 4bob")
	seen := f.publicFinals().Stages[0]
	equal(t, "what is public of a play-off", fmt.Sprint(len(seen.Rounds), seen.Total), "0 12")

	equal(t, "all is revealed with round 1", must(f.Finals.Reveal(bg, f.admin, "", false)).All, false)
	public := f.publicFinals()
	f.equal("after round 1", fmt.Sprint(public.Winner, public.Ranking, public.Stages[0].Matches, " ", ranking(public.Stages[0])), "[] 12 1amy 1ann 1art 4bob")
	row := public.Stages[0].Standings[0].Versus
	equal(t, "amy's row of the cross-table", fmt.Sprint(len(row), row[f.team["ann"]], row[f.team["art"]], row[f.team["bob"]]), "3 1 1 2")

	// Nothing public changes when a play-off match is played again, and ends otherwise.
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		result, err := f.play(ctx, job, next)
		if loser := slices.IndexFunc(job.Bots, func(b runner.Bot) bool { return b.Name == f.team["ann"] }); loser >= 0 {
			result.Match.Players[loser].Rank = 2
		}
		return result, err
	})
	must(f.Matches.Requeue(bg, f.admin, stage.Rounds[0].Pairings[0].Matches[0]))
	f.awaitFinals()
	f.equal("after the replay", fmt.Sprint(f.finals().Stages[0].Matches, " ", ranking(f.finals().Stages[0])), "20 1amy 2art 3ann 4bob")
	equal(t, "what is public", string(must(json.Marshal(f.publicFinals()))), string(must(json.Marshal(public))))

	must(f.Finals.Reveal(bg, f.admin, "", true))
	f.equal("the winner", f.publicFinals().Winner, "amy")
}

func TestADisqualificationRemakesThePlayOff(t *testing.T) {
	f := playSeeded(t, "[[finals]]\nformat = 'round-robin'", "amy", "ann", "bea", "bob")
	f.ok(f.Teams.Disqualify(bg, f.admin, f.team["bob"], ""))
	f.awaitFinals()
	f.ok(f.Teams.Disqualify(bg, f.admin, f.team["ann"], ""))
	f.awaitFinals()
	equal(t, "matches between amy and bea, with no play-off", len(f.matches(f.admin, api.MatchQuery{Kind: api.FinalMatch})), 2)

	f.ok(f.Teams.Reinstate(bg, f.admin, f.team["bob"]))
	f.awaitFinals()
	must(f.Finals.Reveal(bg, f.admin, "", true))
	f.ok(f.Teams.Disqualify(bg, f.admin, f.team["amy"], ""))
	seen := f.publicFinals()
	f.equal("the better seed inherits first place", seen.Winner+" "+ranking(seen.Stages[0]), "bea 1bea 2bob 0amy!")
}
