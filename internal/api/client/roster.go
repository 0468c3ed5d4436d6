package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"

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

// Sources is what SaveSources did.
type Sources struct {
	Files []string `json:"files"`
	// NotEntered names the teams that have no entry, whose newest push was fetched, and NotPushed those with neither.
	NotEntered []string `json:"notEntered"`
	NotPushed  []string `json:"notPushed"`
	// Missing says which files the server no longer has.
	Missing []string `json:"missing"`
}

// SaveSources fetches each team's entry, or else its newest push, into a folder. The disqualified are included.
func (c *Client) SaveSources(ctx context.Context, dir string) (Sources, error) {
	s := Sources{Files: []string{}, NotEntered: []string{}, NotPushed: []string{}, Missing: []string{}}
	page, err := c.Teams(ctx)
	if err != nil {
		return s, err
	}
	for _, t := range page.Teams {
		if t.Versions == 0 {
			s.NotPushed = append(s.NotPushed, t.Name)
			continue
		}
		saved, err := c.Source(t.Name, 0).Save(ctx, dir+string(filepath.Separator))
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
