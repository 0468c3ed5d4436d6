package match

import "slices"

// explain says why the match has its result: in the game's words, unless forfeits overruled the game.
func (m *Match) explain(result *Result) string {
	for seat, rank := range m.state.Result().Ranks {
		if m.abandoned() || rank == 1 && m.seats[seat].fault != nil {
			return result.Explanation()
		}
	}
	if why := m.state.Explain(); why != "" {
		return why
	}
	return result.Explanation()
}

// Explanation returns Why or, for a result that has none, what its scores and forfeits show.
func (r *Result) Explanation() string {
	if r.Why != "" {
		return r.Why
	}
	first := slices.IndexFunc(r.Players, func(p PlayerResult) bool { return p.Rank == 1 })
	if first < 0 {
		return ""
	}
	var standing, sharing, level, above int
	overruled := false
	for seat, p := range r.Players {
		if p.Status == OK {
			standing++
		}
		switch best := r.Players[first].Score; {
		case seat == first:
		case p.Rank == 1:
			sharing++
		case p.Status != OK && p.Score >= best:
			overruled = true
		case p.Score == best:
			level++
		case p.Score > best:
			above++
		}
	}
	switch {
	case standing == 0 && sharing > 0:
		return "Bots that forfeit at the same step share a rank."
	case standing == 0:
		return "Every bot forfeited, and a later forfeit ranks higher."
	case overruled || standing == 1 && len(r.Players) > 1:
		return "A bot that forfeits ranks below those that play on, whatever its score."
	case sharing > 0:
		return "Nothing in the game's rules separates the leaders."
	case level > 0:
		return "The best scores are level, so the game's tie-break decided."
	case above == 0:
		return "The highest score wins."
	}
	return "The game's rules put the winner first, though another score is higher."
}
