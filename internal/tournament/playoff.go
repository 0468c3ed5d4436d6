package tournament

// A play-off is heats among those level at the top, each of at most MaxTieBreaks rotations, on seeds that
// the tournament has not used. It has a ledger of its own, since its points are no part of the standings.

// lastRegularRound is for the formats that can have a play-off.
func (c Config) lastRegularRound() int { return max(c.Rounds, 1) }

func (t *Tournament) mayBePlayOff(round int) bool {
	return t.roster.PlayOff && !t.roster.Format.Eliminates() && round > t.roster.lastRegularRound()
}

// startPlayOff does so if the last regular result is in and has left no sole winner.
func (t *Tournament) startPlayOff() {
	if !t.mayBePlayOff(t.roster.lastRegularRound()+1) || !t.Done() {
		return
	}
	c := Config{
		Format: Heats, Players: t.roster.Players, MinPlayers: t.roster.MinPlayers, Advance: t.roster.Players / 2,
		Games: t.roster.Players, Broken: t.roster.Broken, Scoring: CurrentScoring,
	}
	for _, s := range t.Standings() {
		if s.Rank == 1 {
			c.Entrants = append(c.Entrants, s.Name)
		} else if len(c.Entrants)+len(c.Against) < c.MinPlayers {
			c.Against = append(c.Against, s.Name) // It fills a seat that the game needs, and cannot win.
		}
	}
	if len(c.Entrants) == 1 {
		return
	}
	r, _ := newRoster(c) // The names have passed once.
	l := newLedger(r)
	heats := newHeats(l, t.roster.lastRegularRound()+1, MaxTieBreaks-1)
	t.playOff = &Tournament{roster: r, ledger: l, schedule: heats, stages: heats}
	for id, result := range t.early {
		if t.playOff.Record(result) == nil {
			delete(t.early, id)
		}
	}
}

func (t *Tournament) recordPlayOff(result Result) error {
	if _, held := t.early[result.ID]; held {
		return ErrRecorded
	}
	if t.playOff == nil {
		t.early[result.ID] = result
		return nil
	}
	o, err := t.playOff.roster.outcome(result)
	if err != nil {
		return err
	}
	return t.playOff.schedule.record(o)
}

func (t *Tournament) nextInPlayOff() (Match, bool) {
	m, ok := t.playOff.Next()
	m.Bracket, m.TieBreak, m.Seed = PlayOff, true, t.roster.seeds()+m.Seed
	return m, ok
}

func (t *Tournament) playOffRounds() []Round {
	rounds := t.playOff.Rounds()
	for i := range rounds {
		rounds[i].Bracket = PlayOff
		for _, p := range rounds[i].Pairings {
			for j, side := range p.Sides {
				if !side.Bye {
					p.Sides[j].Seed = t.roster.index[side.Name] + 1
				}
			}
		}
	}
	return rounds
}
