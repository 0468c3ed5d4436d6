package site

import (
	"html/template"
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
)

type finalsPage struct {
	api.Finals
	Drawn template.HTML
	// WithHidden means that the page shows the organiser what has not been revealed.
	WithHidden bool
}

type stageView struct {
	api.Stage
	Brackets []bracket
	// Swiss holds a Swiss stage's rounds, newest first.
	Swiss []column
}

// bracket is a picture of some rounds.
type bracket struct {
	Title        string
	Folded, Open bool
	Columns      []column
}

type column struct {
	Name   string
	Hidden bool
	// Lines is how the winners go on: "merge" in pairs, "straight", or "" in the last column.
	Lines string
	Boxes []box
}

type box struct {
	api.Pairing
	Links []api.MatchID
	// Empty marks two byes, and OnSeeding a level pairing that went to the better seed.
	Empty, OnSeeding, More bool
}

func (s *site) finals(v *visit) error {
	// The organiser's screen may be on show, so hidden results have to be asked for.
	var who auth.Caller
	if v.URL.Query().Has("hidden") {
		who = v.who
	}
	finals, err := s.Contest.Finals.Get(v.Context(), who)
	if err != nil {
		return err
	}
	drawn := &s.stages
	if who.IsAdmin() {
		drawn = new(memo[*api.Stage])
	}
	// The contest shares one list of stages with the public until the finals change.
	stages, err := drawn.get(&finals.Stages[0], func() (string, error) { return s.drawStages(finals.Stages) })
	if err != nil {
		return err
	}
	return s.render(v, page{Template: "finals", Section: "finals", Title: "Finals", Refresh: often, Data: finalsPage{finals, template.HTML(stages), who.IsAdmin()}})
}

func (s *site) drawStages(stages []api.Stage) (string, error) {
	var views []stageView
	for _, stage := range stages {
		views = append(views, newStageView(stage))
	}
	var drawn strings.Builder
	err := s.templates["finals"].ExecuteTemplate(&drawn, "stages", views)
	return drawn.String(), err
}

func newStageView(stage api.Stage) stageView {
	view := stageView{Stage: stage}
	var main, losers []column
	for _, round := range stage.Rounds {
		if c := newColumn(stage.Format, round); round.Bracket == tournament.Losers {
			losers = append(losers, c)
		} else {
			main = append(main, c)
		}
	}
	switch {
	case stage.Format == tournament.Swiss:
		slices.Reverse(main)
		view.Swiss = main
	case len(losers) == 0:
		view.Brackets = brackets("Bracket", main)
	default:
		view.Brackets = append(brackets("Winners' bracket and final", main), brackets("Losers' bracket", losers)...)
	}
	return view
}

func newColumn(format tournament.Format, round api.Round) column {
	named := tournament.Round{Number: round.Number, Bracket: round.Bracket, Pairings: make([]tournament.Pairing, len(round.Pairings))}
	c := column{Name: named.Name(format), Hidden: round.Hidden}
	for _, p := range round.Pairings {
		c.Boxes = append(c.Boxes, box{
			Pairing: p, Links: p.Matches[:min(len(p.Matches), maxLinks)], More: len(p.Matches) > maxLinks,
			Empty: p.Sides[0].Bye && p.Sides[1].Bye, OnSeeding: p.Winner != "" && len(p.Matches) > 0 && p.Sides[0].Points == p.Sides[1].Points,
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
