package site

import (
	"html/template"
	"net/url"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/tournament"
)

const (
	// tallest is the most pairings in a column of the main picture; earlier rounds are folded away.
	tallest = 8
	// maxLinks is how many of a pairing's matches its box has room for.
	maxLinks = 8
	// resultsShown ends the address of a finals page whose results are not covered.
	resultsShown = "#finals"
)

type finalsPage struct {
	api.Finals
	// About is the tournament's line in the list of them.
	About api.Tournament
	Drawn template.HTML
	// Latest is nil while no result is public.
	Latest *latestRound
	// WithHidden means that the page shows the organiser what has not been revealed.
	WithHidden bool
}

// latestRound is the newest round with a public result. It says who met, and nothing of how that went.
type latestRound struct {
	Name     string
	Pairings []api.Pairing
}

// stagesView has the stage in progress, or the last, ahead of the others.
type stagesView struct {
	*api.Finals
	Lead   stageView
	Others []stageView
}

type stageView struct {
	api.Stage
	Tournament string
	// Last marks the stage that gives the medals, and TieBreaks one with a heat that had any.
	Last, TieBreaks bool
	Brackets        []bracket
	// Groups holds the rounds that are no bracket, newest first.
	Groups []column
	// Reached says by name how far each team has come in a knock-out.
	Reached map[string]string
	// Cross has a row for each of the standings, or is nil.
	Cross []crossRow
}

type crossRow struct {
	Name  string
	Cells []string
}

// bracket is a picture of some rounds.
type bracket struct {
	Title        string
	Folded, Open bool
	Columns      []column
}

type column struct {
	Name         string
	Hidden, Open bool
	// Lines is how the winners go on: "merge" in pairs, "straight", or "" in the last column.
	Lines string
	Boxes []box
}

type box struct {
	api.Pairing
	Tournament string
	Links      []api.MatchID
	// Empty marks two byes.
	Empty, More bool
}

// finalsPath returns the address of a tournament's page.
func finalsPath(tournament string) string { return "/finals?tournament=" + url.QueryEscape(tournament) }

func (s *site) finals(v *visit) error {
	name, all := v.URL.Query().Get("tournament"), s.Contest.Finals.Tournaments(auth.Caller{})
	if name == "" && len(all) > 1 {
		champions, err := s.champions(v)
		if err != nil {
			return err
		}
		return s.render(v, page{Template: "tournaments", Section: "finals", Title: "Finals", Refresh: often, Data: champions})
	}
	// The organiser's screen may be on show, so hidden results have to be asked for.
	var who auth.Caller
	if v.URL.Query().Has("hidden") {
		who = v.who
	}
	finals, err := s.Contest.Finals.Get(v.Context(), who, name)
	if err != nil {
		return err
	}
	shared, _ := s.stages.LoadOrStore(finals.Tournament, new(memo[*api.Stage]))
	drawn := shared.(*memo[*api.Stage])
	if who.IsAdmin() {
		drawn = new(memo[*api.Stage])
	}
	// The contest shares one list of stages with the public until the finals change.
	stages, err := drawn.get(&finals.Stages[0], func() (string, error) { return s.drawStages(&finals) })
	if err != nil {
		return err
	}
	data, title := finalsPage{Finals: finals, Drawn: template.HTML(stages), WithHidden: who.IsAdmin()}, "Finals"
	if !data.WithHidden {
		data.Latest = latest(finals.Stages)
	}
	for _, t := range all {
		if t.Name == finals.Tournament {
			data.About = t
		}
	}
	if finals.Tournament != api.DefaultTournament {
		title = finals.Tournament
	}
	return s.render(v, page{Template: "finals", Section: "finals", Title: title, Refresh: often, Data: data})
}

func latest(stages []api.Stage) *latestRound {
	for _, stage := range slices.Backward(stages) {
		if stage.Matches == 0 {
			continue
		}
		// A round-robin lists no round but its play-off, of which the name alone would tell of a tie.
		found := &latestRound{Name: stage.Name}
		for i, round := range stage.Rounds {
			played := slices.DeleteFunc(slices.Clone(round.Pairings), func(p api.Pairing) bool { return len(p.Matches) == 0 })
			if len(played) == 0 || round.Bracket == tournament.PlayOff {
				continue
			}
			for j, p := range played {
				played[j].Sides = slices.SortedFunc(slices.Values(p.Sides), func(a, b api.Side) int { return a.Seed - b.Seed })
			}
			found.Pairings = played
			if found.Name = stage.TournamentRounds()[i].Name(stage.Format); len(stages) > 1 && found.Name != stage.Name {
				found.Name = stage.Name + " · " + found.Name
			}
		}
		return found
	}
	return nil
}

// champions returns the winners that have been revealed, by tournament.
func (s *site) champions(v *visit) (map[string]string, error) {
	winners := map[string]string{}
	for _, t := range s.Contest.Finals.Tournaments(auth.Caller{}) {
		if t.Phase != api.FinalsRevealed {
			continue
		}
		finals, err := s.Contest.Finals.Get(v.Context(), auth.Caller{}, t.Name)
		if err != nil {
			return nil, err
		}
		winners[t.Name] = finals.Winner
	}
	return winners, nil
}

func (s *site) drawStages(finals *api.Finals) (string, error) {
	var views []stageView
	current := 0
	for i, stage := range finals.Stages {
		if views = append(views, newStageView(finals, i)); len(stage.Standings) > 0 {
			current = i
		}
	}
	slices.Reverse(views[:current+1])
	var drawn strings.Builder
	err := s.templates["finals"].ExecuteTemplate(&drawn, "stages", stagesView{finals, views[0], views[1:]})
	return drawn.String(), err
}

func newStageView(finals *api.Finals, index int) stageView {
	stage := finals.Stages[index]
	view := stageView{Stage: stage, Tournament: finals.Tournament, Last: index == len(finals.Stages)-1, Cross: crossTable(stage.Standings), Reached: map[string]string{}}
	rounds := stage.TournamentRounds()
	for _, s := range stage.Standings {
		view.Reached[s.Name] = tournament.DescribeExit(stage.Format, rounds, stage.Over, s.OutInRound, s.Place)
	}
	var main, losers []column
	for i, round := range stage.Rounds {
		view.TieBreaks = view.TieBreaks || slices.ContainsFunc(round.Pairings, func(p api.Pairing) bool {
			return p.Advance > 0 && slices.ContainsFunc(p.Sides, func(s api.Side) bool { return s.TieBreakPoints > 0 })
		})
		if c := view.newColumn(rounds[i].Name(stage.Format), round); round.Bracket == tournament.Losers {
			losers = append(losers, c)
		} else {
			main = append(main, c)
		}
	}
	switch {
	case !stage.Format.IsBracket():
		slices.Reverse(main)
		// The newest round is open, and so is the newest with public results.
		for i := range main {
			main[i].Open = i == 0 || main[i-1].Hidden && !main[i].Hidden
		}
		view.Groups = main
	case len(losers) == 0:
		view.Brackets = brackets("Bracket", main)
	default:
		view.Brackets = append(brackets("Winners' bracket and final", main), brackets("Losers' bracket", losers)...)
	}
	return view
}

func crossTable(standings []api.StageStanding) (rows []crossRow) {
	if !slices.ContainsFunc(standings, func(s api.StageStanding) bool { return len(s.Versus) > 0 }) {
		return nil
	}
	for _, s := range standings {
		row := crossRow{s.Name, make([]string, len(standings))}
		for i, other := range standings {
			if points, met := s.Versus[other.Name]; met {
				row.Cells[i] = tournament.FormatPoints(points)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func (v *stageView) newColumn(name string, round api.Round) column {
	c := column{Name: name, Hidden: round.Hidden}
	for _, p := range round.Pairings {
		if !v.Format.IsBracket() {
			p.Sides = slices.SortedStableFunc(slices.Values(p.Sides), func(a, b api.Side) int { return a.Place - b.Place })
		}
		c.Boxes = append(c.Boxes, box{
			Pairing: p, Tournament: v.Tournament, Links: p.Matches[:min(len(p.Matches), maxLinks)],
			More: len(p.Matches) > maxLinks, Empty: p.Sides[0].Bye && p.Sides[1].Bye,
		})
	}
	return c
}

func brackets(title string, columns []column) []bracket {
	first := slices.IndexFunc(columns, func(c column) bool { return len(c.Boxes) <= tallest })
	if first < 0 {
		return nil
	}
	pictures := []bracket{{Title: title, Columns: joined(columns[first:])}}
	if first > 0 {
		// They are what there is to see until a later round is public.
		pictures = append(pictures, bracket{Title: "Earlier rounds", Folded: true, Open: columns[first].Hidden, Columns: joined(columns[:first])})
	}
	return pictures
}

func joined(columns []column) []column {
	for i := range len(columns) - 1 {
		if columns[i].Lines = "straight"; len(columns[i+1].Boxes) < len(columns[i].Boxes) {
			columns[i].Lines = "merge"
		}
	}
	return columns
}
