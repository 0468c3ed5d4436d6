package ceremony

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/internal/tournament"
)

const (
	// tallest is the most pairings in a column of a bracket, and widest the most columns.
	tallest, widest = 8, 4
	// maxFixtures is the most pairings that are listed beside a table.
	maxFixtures = 100
	// maxGames is the most of a pairing's matches that are listed with its result.
	maxGames = 12
)

// A View is what a scene puts on a screen. It is JSON for the ceremony's page alone.
type View struct {
	Cue   Cue    `json:"cue"`
	Kind  Kind   `json:"kind"`
	Title string `json:"title"`
	// Stage is named only if there are several, and the round has another name.
	Stage string `json:"stage,omitempty"`
	Round string `json:"round,omitempty"`
	// Last marks the end of the whole show.
	Last bool `json:"last,omitempty"`
	// Teams is the field in an Opening, those with a bye in a Draw, and the first three ranks on the Podium.
	Teams []Entrant `json:"teams,omitempty"`
	// Pairing is that of an Intro, a Play or a Result, and Games are the match in play or those of the result.
	Pairing *Box   `json:"pairing,omitempty"`
	Games   []Game `json:"games,omitempty"`
	// A scene has a Bracket if that fits a screen, or else Pairings, with a Table if the round goes by one.
	Bracket  []Column   `json:"bracket,omitempty"`
	Pairings []Box      `json:"pairings,omitempty"`
	Table    []Entrant  `json:"table,omitempty"`
	Award    *AwardView `json:"award,omitempty"`
}

// An Entrant is a team as a scene shows it. Its name is "" in a place that is still to be filled.
type Entrant struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Members []string `json:"members,omitempty"`
	Seed    int      `json:"seed,omitempty"`
	Bye     bool     `json:"bye,omitempty"`
	Points  string   `json:"points,omitempty"`
	// Rank is in a table, on the podium or in a match. Was is the line of the table before this scene, from 1.
	Rank int `json:"rank,omitempty"`
	Was  int `json:"was,omitempty"`
	// Through marks a pairing's winner, and those that go on from a heat.
	Through      bool `json:"through,omitempty"`
	Disqualified bool `json:"disqualified,omitempty"`
}

// A Box is a pairing.
type Box struct {
	Sides   []Entrant `json:"sides"`
	Advance int       `json:"advance,omitempty"`
	// Told says that it has its result, and Fresh that this scene tells it.
	Told      bool `json:"told,omitempty"`
	Fresh     bool `json:"fresh,omitempty"`
	OnSeeding bool `json:"onSeeding,omitempty"`
}

// A Column is a round of a bracket.
type Column struct {
	Name    string `json:"name"`
	Current bool   `json:"current,omitempty"`
	Boxes   []Box  `json:"boxes"`
}

// A Game is one of a pairing's matches.
type Game struct {
	Number int    `json:"number"`
	Map    string `json:"map,omitempty"`
	Replay string `json:"replay,omitempty"`
	// Scores and Ranks are in the order of the pairing's sides, and nil until they are told.
	Scores []float64 `json:"scores,omitempty"`
	Ranks  []int     `json:"ranks,omitempty"`
}

// An AwardView is an [Award].
type AwardView struct {
	Title       string       `json:"title"`
	Description string       `json:"description,omitempty"`
	Honours     []HonourView `json:"honours"`
}

// An HonourView is an [Honour].
type HonourView struct {
	Reason string    `json:"reason"`
	Teams  []Entrant `json:"teams"`
}

// View returns the present scene.
func (s *Show) View() View {
	sc := s.scenes[s.at]
	v := View{Cue: sc.cue, Kind: sc.kind, Title: s.event.Title, Last: s.over && s.at == len(s.scenes)-1}
	switch sc.kind {
	case Opening:
		if len(s.event.Stages) > 0 {
			v.Teams = s.entrants(s.event.Stages[0].Config.Entrants, s.entrant)
		}
	case Podium:
		for _, p := range s.event.Ranking {
			if p.Rank >= 1 && p.Rank <= 3 {
				team := s.introduce(p.Name)
				team.Rank = p.Rank
				v.Teams = append(v.Teams, team)
			}
		}
	case Prize:
		v.Award = &AwardView{Title: sc.award.Title, Description: sc.award.Description}
		for _, h := range sc.award.Honours {
			v.Award.Honours = append(v.Award.Honours, HonourView{h.Reason, s.entrants(h.Teams, s.introduce)})
		}
	default:
		s.viewRound(&v, sc)
	}
	return v
}

// Spectator returns the present scene for those outside the hall, who get no replay before its result.
func (s *Show) Spectator() View {
	v := s.View()
	if v.Kind == Play {
		v.Games[0].Replay = ""
	}
	return v
}

func (s *Show) viewRound(v *View, sc scene) {
	r := sc.round
	if v.Round = r.name; len(s.event.Stages) > 1 && r.stage.Name != r.name {
		v.Stage = r.stage.Name
	}
	if p := sc.pairing; p != nil {
		box := s.box(p.Pairing, sc.kind == Result, s.introduce)
		v.Pairing = &box
		for n, m := range p.matches {
			if m == sc.match {
				v.Games = []Game{{Number: n + 1, Map: m.Map, Replay: m.Replay}}
			} else if sc.kind == Result && len(p.matches) <= maxGames {
				v.Games = append(v.Games, game(n, m, box.Sides))
			}
		}
	}
	if sc.kind == Play {
		return
	}
	known, before := s.known(sc)
	if !r.knockOut() {
		v.Table = s.table(known, before)
	} else if sc.kind != Intro && r.stage.Config.Format.IsBracket() {
		v.Bracket = s.bracket(known, sc)
	}
	listed := sc.tells
	if sc.kind == Draw {
		listed, v.Teams = r.pairings, s.entrants(r.byes, s.entrant)
	}
	if v.Bracket == nil && v.Pairing == nil && (r.knockOut() || len(listed) <= maxFixtures) {
		for _, p := range listed {
			box := s.box(p.Pairing, sc.kind == Results, s.entrant)
			box.Fresh = box.Told
			v.Pairings = append(v.Pairings, box)
		}
	}
}

// known returns the scene's stage with only the results that have been told, and its standings before the scene.
func (s *Show) known(sc scene) (t *tournament.Tournament, before []tournament.Standing) {
	t, _ = tournament.New(sc.round.stage.Config) // New has made it once, and recorded all the results.
	for _, earlier := range s.scenes[:s.at+1] {
		if earlier.cue == sc.cue {
			before = t.Standings()
		}
		if earlier.cue.Stage != sc.cue.Stage {
			continue
		}
		for _, p := range earlier.tells {
			for _, m := range p.matches {
				_ = t.Record(m.Result)
			}
		}
	}
	return t, before
}

func (s *Show) table(known *tournament.Tournament, before []tournament.Standing) (rows []Entrant) {
	unranked := func(line tournament.Standing) bool {
		return line.Rank == 0 || slices.Contains(s.event.Disqualified, line.Name)
	}
	was := map[string]int{}
	for i, line := range slices.DeleteFunc(before, unranked) {
		was[line.Name] = i + 1
	}
	lines, rank := slices.DeleteFunc(known.Standings(), unranked), 0
	for i, line := range lines {
		if known.Played() > 0 && (i == 0 || line.Rank != lines[i-1].Rank) {
			rank = i + 1
		}
		row := s.entrant(line.Name)
		row.Rank, row.Was, row.Points = rank, was[line.Name], tournament.FormatPoints(line.Points)
		rows = append(rows, row)
	}
	return rows
}

// bracket returns the columns around the scene's round, or nil if that is too tall.
func (s *Show) bracket(known *tournament.Tournament, sc scene) (columns []Column) {
	losers, current := sc.round.bracket == tournament.Losers, -1
	for _, r := range known.Rounds() {
		if (r.Bracket == tournament.Losers) != losers || len(r.Pairings) > tallest {
			continue
		}
		column := Column{Name: r.Name(known.Config().Format), Current: r.Number == sc.round.number}
		for _, p := range r.Pairings {
			box := s.box(p, p.Decided && len(p.Matches) > 0, s.entrant)
			box.Fresh = box.Told && slices.ContainsFunc(sc.tells, func(told *pairing) bool { return told.Matches[0] == p.Matches[0] })
			column.Boxes = append(column.Boxes, box)
		}
		if columns = append(columns, column); column.Current {
			current = len(columns) - 1
		}
	}
	if current < 0 {
		return nil
	}
	// A result shares the screen with its bracket.
	first, width := current-1, widest
	if sc.kind == Result {
		first, width = current, 2
	}
	first = max(0, min(first, len(columns)-width))
	for first < current && len(columns[first].Boxes) == tallest {
		first++ // Without it, the rest can be drawn larger.
	}
	return columns[first:min(first+width, len(columns))]
}

// box leaves out the pairing's result unless it is told.
func (s *Show) box(p tournament.Pairing, told bool, describe func(string) Entrant) Box {
	box, sides := Box{Advance: p.Advance, Told: told, OnSeeding: told && p.OnSeeding}, p.Sides
	if told && len(sides) > 2 {
		sides = p.ByPlace()
	}
	for _, side := range sides {
		team := describe(side.Name)
		if team.Seed, team.Bye = side.Seed, side.Bye; told {
			team.Points, team.Through = side.FormatPoints(), side.Advances || side.Name == p.Winner
		}
		box.Sides = append(box.Sides, team)
	}
	return box
}

func game(n int, m *Match, sides []Entrant) Game {
	g := Game{Number: n + 1, Map: m.Map, Replay: m.Replay}
	for _, side := range sides {
		seat := slices.Index(m.Seats, side.Name)
		g.Scores, g.Ranks = append(g.Scores, m.Scores[seat]), append(g.Ranks, m.Ranks[seat])
	}
	return g
}

func (s *Show) entrant(name string) Entrant {
	return Entrant{Name: name, Label: cmp.Or(s.event.Teams[name].DisplayName, name), Disqualified: slices.Contains(s.event.Disqualified, name)}
}

// introduce is entrant, with the team's members.
func (s *Show) introduce(name string) Entrant {
	team := s.entrant(name)
	team.Members = s.event.Teams[name].Members
	return team
}

func (*Show) entrants(names []string, describe func(string) Entrant) (teams []Entrant) {
	for _, name := range names {
		teams = append(teams, describe(name))
	}
	return teams
}
