package site

import (
	"fmt"
	"html"
	"html/template"
	"iter"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/bout-arena/bout/internal/api"
)

const medals = 3

type boardPage struct {
	*api.Leaderboard
	Rows template.HTML
}

func (s *site) leaderboard(v *visit) error {
	board, err := s.Contest.Ladder.Division(v.URL.Query().Get("tag"))
	if err != nil {
		return err
	}
	return s.showBoard(v, board)
}

func (s *site) showBoard(v *visit, board *api.Leaderboard) error {
	// Only the whole leaderboard is kept, and a division must not displace it.
	kept, packed := &s.board, &s.packedBoard
	if board.Tag != "" {
		kept, packed = new(memo[*api.Leaderboard]), nil
	}
	rows, err := kept.get(board, func() (string, error) { return boardRows(board.Standings), nil })
	if err != nil {
		return err
	}
	p := page{Template: "leaderboard", Section: "leaderboard", Title: "Leaderboard", Refresh: often}
	if own := v.who.Team(); own != "" {
		rows = strings.Replace(rows, rowStart(own), rowStart(own)+` class="own"`, 1)
	} else if !v.who.IsAdmin() {
		p.packed = packed
	}
	p.Data = boardPage{board, template.HTML(rows)}
	return s.render(v, p)
}

func rowStart(team string) string { return `<tr id="team-` + html.EscapeString(team) + `"` }

// placesAmongTeams yields each standing with its rank once the house bots are left out, which is 0 for those.
func placesAmongTeams(standings []api.Standing) iter.Seq2[int, api.Standing] {
	return func(yield func(int, api.Standing) bool) {
		var teams, place, rank int
		for _, s := range standings {
			own := 0
			if !s.House {
				if teams++; s.Rank != rank {
					place, rank = teams, s.Rank
				}
				own = place
			}
			if !yield(own, s) {
				return
			}
		}
	}
}

// boardRows writes the markup itself: a template is too slow for a thousand rows at every change.
func boardRows(standings []api.Standing) string {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range standings {
		if s.Played > 0 {
			low, high = min(low, s.Low), max(high, s.High)
		}
	}
	percent := func(elo float64) float64 { return 3 + 94*(elo-low)/max(high-low, 1) }
	var b strings.Builder
	for place, s := range placesAmongTeams(standings) {
		b.WriteString(rowStart(s.Name) + "><td>")
		if s.Played > 0 {
			medal := ""
			if place == s.Rank {
				medal = fmt.Sprint(" rank-", place)
			}
			fmt.Fprintf(&b, `<span class="rank%s">%d</span>`, medal, s.Rank)
		}
		fmt.Fprintf(&b, `<th scope="row"><a href="%s">%s</a>`, html.EscapeString(teamPath(s.Name)), html.EscapeString(s.DisplayName))
		if s.Version > 0 && !s.House {
			fmt.Fprintf(&b, ` <small>v%d</small>`, s.Version)
		}
		// Below a house bot, a gold medal on the rank would read "2".
		if s.Played > 0 && !s.House && place != s.Rank && place <= medals {
			fmt.Fprintf(&b, ` <span class="chip rank-%d">%s team</span>`, place, humanize.Ordinal(place))
		}
		switch {
		case s.Active == 0:
			b.WriteString(`<td colspan="7" class="muted">no bot yet`)
			continue
		case s.Played == 0:
			b.WriteString(`<td colspan="7" class="muted">no match yet`)
			continue
		case s.Active != s.Version && !s.House:
			fmt.Fprintf(&b, ` <span class="chip muted">placing v%d</span>`, s.Active)
		case s.Provisional:
			b.WriteString(` <span class="chip muted">provisional</span>`)
		}
		fmt.Fprintf(&b, `<td><b>%d</b><td class="muted">%d <small>±%d</small>`, int(math.Round(s.Low)), int(math.Round(s.Elo)), margin(s.Rating))
		fmt.Fprintf(&b, `<td><svg aria-hidden="true"><line x1="%.1f%%" x2="%.1f%%" y1="8" y2="8"/><circle cx="%.1f%%" cy="8" r="4"/></svg>`,
			percent(s.Low), percent(s.High), percent(s.Elo))
		fmt.Fprintf(&b, "<td>%d<td>%d<td>%d<td>%d\n", s.Played, s.Wins, s.Draws, s.Losses)
	}
	return b.String()
}
