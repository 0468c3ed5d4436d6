package site

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/bout-arena/bout/internal/api"
)

// longWait is how long a push or a challenge may be unfinished before the organiser is told.
const longWait = 5 * time.Minute

// concern is something that needs the organiser's attention.
type concern struct {
	Text, URL string
}

type concerns []concern

func (c *concerns) add(holds bool, url, format string, args ...any) {
	if holds {
		*c = append(*c, concern{fmt.Sprintf(format, args...), url})
	}
}

type overviewData struct {
	api.Counts
	Tournaments []api.Tournament
	// Playing counts the teams with a working bot.
	Playing int
	// Urgent concerns hold the contest up or put it at risk.
	Urgent, Other concerns
}

func (s *site) overview(v *visit) (page, error) {
	load, err := s.load(v)
	if err != nil {
		return page{}, err
	}
	teams, err := s.Contest.Profiles.ListWithoutSizes(v.Context(), v.who)
	if err != nil {
		return page{}, err
	}
	info, now := s.Contest.InfoFor(v.who), s.Contest.Now()
	data := overviewData{Counts: load.Counts, Tournaments: s.Contest.Finals.Tournaments(v.who)}
	for _, t := range teams {
		if t.Active != 0 && !t.Disqualified {
			data.Playing++
		}
	}
	unwell := s.Contest.Check(v.Context())
	data.Urgent.add(unwell != nil, queuePath, "The server cannot take pushes: %v", unwell)
	data.addLoad(load)
	data.Other.add(info.Paused.Ladder, queuePath, "The ladder is paused")
	data.addTournaments(info)
	data.Other.add(len(teams) == 0, importPath, "There is no team yet. Import a roster, or give out this site’s address")
	for _, filter := range teamFilters {
		if filter.concern != "" && !now.Before(info.Opens) && info.Finals != api.FinalsRevealed {
			n := len(filter.apply(teams, now))
			data.Other.add(n > 0, teamsPath+"?show="+filter.Name, filter.concern, english.Plural(n, "team has", "teams have"))
		}
	}
	return page{Template: "admin", Screen: "overview", Title: "Overview", Refresh: seldom, Data: data}, nil
}

func (data *overviewData) addLoad(load workersPage) {
	data.Urgent.add(load.Slots == 0, queuePath, "No worker is at work, so nothing is being built or played")
	data.Urgent.add(load.Unknown, queuePath, "The workers cannot be listed just now")
	data.Urgent.add(len(load.Missing) > 0, queuePath, "Jobs are waiting for a worker that has %s", strings.Join(load.Missing, ", "))
	data.Urgent.add(load.OldestMs >= longWait.Milliseconds(), queuePath, "A job has been waiting for %s. More workers would shorten the queue", millis(load.OldestMs))
	var down, unconfined, failed int
	for _, w := range load.Workers {
		if w.State == api.Silent || w.State == api.Refused {
			down++
		} else if w.Sandbox == "" {
			unconfined++
		}
	}
	data.Other.add(down > 0, queuePath, "%s silent or refused", english.Plural(down, "worker is", "workers are"))
	data.Urgent.add(unconfined > 0, queuePath, "%s teams’ code without a sandbox", english.Plural(unconfined, "worker runs", "workers run"))
	for _, kind := range []api.MatchKind{api.LadderMatch, api.ChallengeMatch} {
		failed += load.Matches[kind][api.Failed]
	}
	data.Other.add(failed > 0, "/matches?state=failed", "The server failed at %s, which no team lost by", english.Plural(failed, "match", "matches"))
}

func (data *overviewData) addTournaments(info api.Info) {
	for _, t := range data.Tournaments {
		title := "T" + api.FinalsTitle(t.Name)[1:]
		// The server's reason may name who is still in, so it stays on the finals' screen.
		data.Urgent.add(t.Paused && (t.Phase == api.FinalsSettling || t.Phase == api.FinalsPlaying), adminFinalsPath, "%s are paused", title)
		data.Other.add(t.Phase == api.FinalsPlayed, adminFinalsPath, "%s have been played, and wait to be revealed", title)
		data.Other.add(t.Phase == api.FinalsNotStarted && !t.FrozenAt.IsZero(), adminFinalsPath, "%s have their entries, and wait to be started", title)
	}
	data.Other.add(info.Finals == api.FinalsRevealed, recordsPath, "Everything is revealed. Save the standings, the archive and a backup")
}
