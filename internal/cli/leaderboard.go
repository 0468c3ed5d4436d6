package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/tournament"
)

func (a *app) leaderboardCommand() *cobra.Command {
	var finals bool
	var tournament string
	var limit int
	var tag string
	cmd := &cobra.Command{
		Use:               "leaderboard",
		Short:             "Show the contest's standings",
		Long:              "Show the contest's standings. Teams are ranked by the lower end of their rating's 95% interval.",
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().BoolVar(&finals, "finals", false, "show the finals, as far as they have been revealed")
	cmd.Flags().StringVar(&tournament, "tournament", "", "show the finals of the tournament with this `NAME`, in a contest that has several")
	cmd.Flags().StringVar(&tag, "tag", "", "show one division: the teams with a `TAG`, ranked among themselves")
	cmd.Flags().IntVar(&limit, "limit", 0, "show only the first `N` (default all)")
	return contestCommand(cmd, func(ctx context.Context, c *client.Client, _ []string) error {
		if err := checkLimit(limit); err != nil {
			return err
		}
		if tag != "" && (finals || tournament != "") {
			return usage(errors.New("--tag is for the ladder; leave it out to see the finals"))
		}
		if finals || tournament != "" {
			// Ask anonymously, so that an organiser who shows this to the hall gives nothing away.
			return a.showFinals(ctx, &client.Client{Server: c.Server}, tournament)
		}
		board, err := c.Leaderboard(ctx, tag)
		if err != nil {
			return err
		}
		if limit > 0 {
			board.Standings = board.Standings[:min(limit, len(board.Standings))]
		}
		return a.report(board, func() { a.printLeaderboard(&board) })
	})
}

func (a *app) printLeaderboard(board *api.Leaderboard) {
	if len(board.Standings) == 0 && board.Tag != "" {
		a.printLine("No team has the tag %q. The tags in use: %s.", board.Tag, cmp.Or(strings.Join(board.Tags(), ", "), "none"))
		return
	}
	if len(board.Standings) == 0 {
		a.printLine("No team has registered yet.")
		return
	}
	var rows []table.Row
	record := table.Row{"won", "drawn", "lost"}
	for _, s := range board.Standings {
		var notes tagList
		notes.add(s.Active == 0, "no bot yet")
		notes.add(s.Active != 0 && s.Provisional, "provisional")
		notes.add(s.Active != s.Version, formatVersion(s.Active)+" is being placed")
		notes.add(s.OverallRank > 0 && s.Played > 0, fmt.Sprint("rank ", s.OverallRank, " overall"))
		proven, rating, version := "", "", formatVersion(s.Version)
		if s.Played > 0 {
			proven, rating = fmt.Sprintf("%.0f", math.Round(s.Low)), formatRating(s.Rating)
		}
		if s.CountsRivals() {
			record = table.Row{"ahead", "level", "behind"}
		}
		if s.House {
			version = ""
		}
		rows = append(rows, table.Row{s.Rank, plain.Line(cmp.Or(s.DisplayName, s.Name)), version, proven, rating, s.Played, s.Wins, s.Draws, s.Losses, notes})
	}
	a.printTable(slices.Concat(table.Row{"rank", "team", "version", "proven", "rating", "played"}, record, table.Row{""}), rows, "team", "")
	a.printf("\n%s on the ladder. Teams rank by the proven rating, which is the rating less its ±.\n", countMatches(board.Matches))
	if board.Tag == "" && len(board.Divisions) > 0 {
		a.printLine("For one division, add --tag and one of: %s", strings.Join(board.Tags(), ", "))
	}
}

func (a *app) showFinals(ctx context.Context, c *client.Client, name string) error {
	finals, err := c.Finals(ctx, name)
	if err != nil {
		return err
	}
	return a.report(finals, func() { a.printFinals(&finals) })
}

var finalsPhases = map[api.FinalsPhase]string{
	api.FinalsNotStarted: "have not started",
	api.FinalsSettling:   "start once the last pushes are tried and the ladder has settled",
	api.FinalsPlaying:    "are being played, or wait to be revealed",
	api.FinalsPlayed:     "have been played, and are not all revealed yet",
	api.FinalsRevealed:   "are over",
}

// printPhase ends a sentence that starts with a tournament's finals.
func (a *app) printPhase(tournament, phase string) {
	title := api.FinalsTitle(tournament)
	a.printLine("%s %s.", strings.ToUpper(title[:1])+title[1:], phase)
}

func (a *app) printFinals(f *api.Finals) {
	a.printPhase(f.Tournament, finalsPhases[f.Phase])
	if f.Paused && (f.Phase == api.FinalsSettling || f.Phase == api.FinalsPlaying) {
		a.printf("They are paused. %s\n", plain.Text(f.Reason))
	}
	for _, stage := range f.Stages {
		a.printf("\n")
		a.printLine("%s: %s, preset %s, %s revealed", stage.Name, stage.Format, stage.Preset, count(stage.Revealed, "round"))
		rounds := stage.TournamentRounds()
		a.printRounds(rounds, f.DisplayNames)
		var rows []table.Row
		for _, s := range stage.Standings {
			var notes tagList
			notes.add(s.Disqualified, "disqualified")
			notes.add(s.PlayOffRank > 0, fmt.Sprintf("place %d in the play-off", s.PlayOffRank))
			notes.add(stage.Format.Eliminates() && !s.Disqualified, tournament.DescribeExit(stage.Format, rounds, stage.Over, s.OutInRound, s.Place))
			rows = append(rows, table.Row{optionalRank(s.Rank), plain.Line(f.DisplayNames.Of(s.Name)), s.Seed, formatVersion(s.Version), s.Played, s.Wins, s.Draws, s.Losses, s.Points, notes})
		}
		if len(rows) > 0 {
			a.printTable(table.Row{"rank", "team", "seed", "version", "played", "won", "drawn", "lost", "points", ""}, rows, "team", "")
			a.printLine("Ranked by %s.", stage.RankedBy)
		}
	}
	if f.RankingAddsToStages() {
		a.printRanking(f)
	}
	if f.Winner != "" {
		a.printf("\n")
		won := "the contest"
		if f.Tournament != "" && f.Tournament != api.DefaultTournament {
			won = api.FinalsTitle(f.Tournament)
		}
		a.printLine("%s wins %s.", f.DisplayNames.Of(f.Winner), won)
	}
}

func optionalRank(rank int) any {
	if rank == 0 {
		return ""
	}
	return rank
}

func (a *app) printRanking(f *api.Finals) {
	var rows []table.Row
	for _, p := range f.Ranking {
		var notes tagList
		notes.add(p.Disqualified, "disqualified")
		rows = append(rows, table.Row{optionalRank(p.Rank), plain.Line(f.DisplayNames.Of(p.Name)), plain.Line(cmp.Or(p.Stage, "the ladder")), notes})
	}
	a.printf("\n")
	a.printLine("Overall, ranked by %s:", f.RankedBy)
	a.printTable(table.Row{"rank", "team", "reached", ""}, rows, "team", "reached", "")
}

func (a *app) printRounds(rounds []tournament.Round, names api.DisplayNames) {
	name := func(team string) string { return plain.Isolate(plain.Line(team)) }
	for _, round := range rounds {
		for _, p := range round.Pairings {
			if !p.Decided || len(p.Sides) < 2 || p.Sides[0].Bye || p.Sides[1].Bye {
				continue
			}
			p.Sides, p.Winner = slices.Clone(p.Sides), names.Of(p.Winner)
			for i := range p.Sides {
				p.Sides[i].Name = names.Of(p.Sides[i].Name)
			}
			a.printf("  round %d (%s): ", round.Number, plain.Line(string(round.Bracket)))
			switch on, rest := describeHeat(p); {
			case p.Advance > 0:
				a.printf("%s; out: %s\n", on, rest)
			case len(p.Sides) > 2:
				a.printf("%s\n", rest)
			default:
				first, second := p.Sides[0], p.Sides[1]
				a.printf("%s %g–%g %s; winner: %s\n", name(first.Name), first.Points, second.Points, name(second.Name), name(cmp.Or(p.Winner, "neither")))
			}
		}
	}
}
