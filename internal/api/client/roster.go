package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/internal/api"
)

// Awards says who earned each achievement first and most often.
func (c *Client) Awards(ctx context.Context) (api.Awards, error) {
	return get[api.Awards](ctx, c, "/awards")
}

// Leaderboard returns the standings of the teams with a tag, or with "", all.
func (c *Client) Leaderboard(ctx context.Context, tag string) (api.Leaderboard, error) {
	board, err := get[api.Leaderboard](ctx, c.anonymous(), "/leaderboard"+query("tag", tag))
	if err == nil && tag != "" && board.Tag == "" {
		err = fmt.Errorf("the server at %s is too old to know of tags", c.Server)
	}
	return board, err
}

// Import sends a roster as it was saved.
func (c *Client) Import(ctx context.Context, roster []byte, o api.ImportOptions) (api.Import, error) {
	return decode[api.Import](ctx, c, request{
		method: http.MethodPost, route: "/admin/import" + query("dryRun", o.DryRun, "newTokens", o.NewTokens),
		body: bytes.NewReader(roster), size: int64(len(roster)), mediaType: "text/csv",
	})
}

// Tag changes a team's tags.
func (c *Client) Tag(ctx context.Context, team string, change api.Tagging) (api.Team, error) {
	return post[api.Team](ctx, c, "/admin/teams/"+segment(team)+"/tags", change)
}

// Extend sets a team's extension.
func (c *Client) Extend(ctx context.Context, team, duration string) (api.Team, error) {
	return post[api.Team](ctx, c, "/admin/teams/"+segment(team)+"/extend", api.Extension{Duration: duration})
}

// Standings is a CSV file with the members' names and addresses.
func (c *Client) Standings(q api.StandingsQuery) File {
	return File{client: c, route: "/admin/standings" + query("tournament", q.Tournament, "ladder", q.Ladder, "tag", q.Tag), private: true}
}

// StandingsCaveat says why the standings may not be what the organiser takes them for, or is "".
func (c *Client) StandingsCaveat(ctx context.Context, q api.StandingsQuery) string {
	info, _ := get[api.Info](ctx, c, "/contest") // The export itself reports a failure.
	for _, t := range info.Tournaments {
		switch {
		case q.Ladder || q.Tournament != "" && !strings.EqualFold(q.Tournament, t.Name):
		case t.Phase == api.FinalsPlayed:
			return api.FinalsTitle(t.Name) + " are not all revealed, and these standings give their results away; keep them to yourself until then"
		case t.Phase == api.FinalsSettling || t.Phase == api.FinalsPlaying:
			return api.FinalsTitle(t.Name) + " are still being played, so these standings go by the ladder"
		}
	}
	return ""
}

// EntryIn returns the number of a team's version in a tournament, or 0 if it has none there.
func (c *Client) EntryIn(ctx context.Context, tournament, team string) (int, error) {
	finals, err := c.Finals(ctx, tournament)
	if err != nil {
		return 0, err
	}
	return c.entryIn(ctx, finals.Tournament, team)
}

// entryIn takes the tournament's name as the server spells it.
func (c *Client) entryIn(ctx context.Context, tournament, team string) (int, error) {
	profile, err := get[api.Profile](ctx, c, "/teams/"+segment(team))
	for _, entry := range profile.Entries {
		if entry.Tournament == tournament {
			return entry.Version, nil
		}
	}
	return 0, err
}

// Sources is what SaveSources did.
type Sources struct {
	Files []string `json:"files"`
	// NotEntered names the teams that have no entry, whose newest push was fetched, and NotPushed those with neither.
	NotEntered []string `json:"notEntered"`
	NotPushed  []string `json:"notPushed"`
	// Missing says which files the server no longer has.
	Missing []string `json:"missing"`
}

// SaveSources fetches each team's entry, or else its newest push, into a folder; or with a tournament, only
// the entries in that. The disqualified are included.
func (c *Client) SaveSources(ctx context.Context, dir, tournament string) (Sources, error) {
	s := Sources{Files: []string{}, NotEntered: []string{}, NotPushed: []string{}, Missing: []string{}}
	page, err := c.Teams(ctx)
	if err != nil {
		return s, err
	}
	if tournament != "" {
		finals, err := c.Finals(ctx, tournament)
		if err != nil {
			return s, err
		}
		tournament = finals.Tournament
	}
	for _, t := range page.Teams {
		if tournament != "" {
			if t.Entry, err = c.entryIn(ctx, tournament, t.Name); err != nil {
				return s, err
			} else if t.Entry == 0 {
				continue
			}
		}
		if t.Versions == 0 {
			s.NotPushed = append(s.NotPushed, t.Name)
			continue
		}
		saved, err := c.Source(t.Name, t.Entry).Save(ctx, dir+string(filepath.Separator))
		switch refusal, refused := errors.AsType[*Refusal](err); {
		case refused && refusal.Status == http.StatusNotFound:
			s.Missing = append(s.Missing, refusal.Message)
			continue
		case err != nil:
			return s, fmt.Errorf("the source of %s: %w", t.Name, err)
		case t.Entry == 0:
			s.NotEntered = append(s.NotEntered, t.Name)
		}
		s.Files = append(s.Files, saved)
	}
	return s, nil
}
