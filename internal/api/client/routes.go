package client

import (
	"context"
	"fmt"
	"net/url"

	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/runner/queue"
	"github.com/bout-arena/bout/internal/server/rest"
)

// TeamPage returns the address of a team's page on the site.
func (c *Client) TeamPage(name string) string { return c.Server + "/teams/" + url.PathEscape(name) }

// MatchPage returns the address at which a match can be watched.
func (c *Client) MatchPage(id contest.MatchID) string { return c.Server + "/matches/" + id.String() }

// stranger is for what is public, which a stale token should not stand in the way of.
func (c *Client) stranger() *Client { return &Client{Server: c.Server} }

// Contest describes the contest.
func (c *Client) Contest(ctx context.Context) (contest.Info, error) {
	return get[contest.Info](ctx, c.stranger(), "/contest")
}

// Capacity says what the workers can do.
func (c *Client) Capacity(ctx context.Context) (rest.Capacity, error) {
	return get[rest.Capacity](ctx, c.stranger(), "/capacity")
}

// Leaderboard returns all the standings.
func (c *Client) Leaderboard(ctx context.Context) (contest.Leaderboard, error) {
	return get[contest.Leaderboard](ctx, c.stranger(), "/leaderboard")
}

// Identity says whose the token is.
func (c *Client) Identity(ctx context.Context) (rest.Identity, error) {
	return get[rest.Identity](ctx, c, "/identity")
}

// Finals describes the finals, as far as the caller may see them.
func (c *Client) Finals(ctx context.Context) (contest.Finals, error) {
	return get[contest.Finals](ctx, c, "/finals")
}

// Register makes a team.
func (c *Client) Register(ctx context.Context, signup rest.Signup) (contest.Credentials, error) {
	return post[contest.Credentials](ctx, c, "/teams", signup)
}

// Status describes the caller's team.
func (c *Client) Status(ctx context.Context) (contest.Status, error) {
	return get[contest.Status](ctx, c, "/me")
}

func versionRoute(team string, number int) string {
	return fmt.Sprintf("/teams/%s/versions/%d", segment(team), number)
}

// Version describes a version, with its log.
func (c *Client) Version(ctx context.Context, team string, number int) (contest.Version, error) {
	return get[contest.Version](ctx, c, versionRoute(team, number))
}

// Activate has one of the caller's versions play.
func (c *Client) Activate(ctx context.Context, number int) (contest.Version, error) {
	return post[contest.Version](ctx, c, fmt.Sprintf("/me/versions/%d/activate", number), nil)
}

// Discard deletes the file of one of the caller's versions.
func (c *Client) Discard(ctx context.Context, number int) (contest.Version, error) {
	return post[contest.Version](ctx, c, fmt.Sprintf("/me/versions/%d/discard", number), nil)
}

// Challenge queues an unrated match.
func (c *Client) Challenge(ctx context.Context, opponents []string) (contest.Match, error) {
	return post[contest.Match](ctx, c, "/challenges", rest.Challenge{Opponents: opponents})
}

// collect reads pages until it has limit entries, or with a limit of 0, all. more means that some are left.
func collect[T any](limit int, read func(page string) (entries []T, next string, err error)) (all []T, more bool, err error) {
	all = []T{}
	for cursor := ""; ; {
		size := contest.MaxPage
		if limit > 0 {
			size = min(size, limit-len(all))
		}
		entries, next, err := read(query("cursor", cursor, "limit", size))
		if all, cursor = append(all, entries...), next; err != nil || next == "" || limit > 0 && len(all) >= limit {
			return all, next != "", err
		}
	}
}

// Matches lists the newest q.Limit matches, or with a limit of 0, all.
func (c *Client) Matches(ctx context.Context, q contest.MatchQuery) (_ []contest.Match, more bool, _ error) {
	filter := query("team", q.Team, "version", q.Version, "kind", q.Kind, "state", q.State)
	if filter != "" {
		filter = "&" + filter[1:]
	}
	return collect(q.Limit, func(paging string) ([]contest.Match, string, error) {
		page, err := get[contest.MatchPage](ctx, c, "/matches"+paging+filter)
		return page.Matches, page.Next, err
	})
}

// Audit lists the organiser's newest acts, or with a limit of 0, all.
func (c *Client) Audit(ctx context.Context, limit int) (_ []contest.AuditEntry, more bool, _ error) {
	return collect(limit, func(paging string) ([]contest.AuditEntry, string, error) {
		page, err := get[contest.AuditPage](ctx, c, "/admin/audit"+paging)
		return page.Entries, page.Next, err
	})
}

// Teams lists every team.
func (c *Client) Teams(ctx context.Context) (rest.TeamPage, error) {
	return get[rest.TeamPage](ctx, c, "/admin/teams")
}

// ResetToken gives a team a new token.
func (c *Client) ResetToken(ctx context.Context, team string) (contest.Credentials, error) {
	return post[contest.Credentials](ctx, c, "/admin/teams/"+segment(team)+"/reset-token", nil)
}

// Disqualify takes a team out of the contest.
func (c *Client) Disqualify(ctx context.Context, team, reason string) (contest.Team, error) {
	return post[contest.Team](ctx, c, "/admin/teams/"+segment(team)+"/disqualify", rest.Grounds{Reason: reason})
}

// Reinstate undoes Disqualify.
func (c *Client) Reinstate(ctx context.Context, team string) (contest.Team, error) {
	return post[contest.Team](ctx, c, "/admin/teams/"+segment(team)+"/reinstate", nil)
}

// Queue lists the work in hand.
func (c *Client) Queue(ctx context.Context) (contest.Queue, error) {
	return get[contest.Queue](ctx, c, "/admin/queue")
}

// Workers lists the workers.
func (c *Client) Workers(ctx context.Context) (queue.Status, error) {
	return get[queue.Status](ctx, c, "/admin/workers")
}

// ResetWorkerToken replaces the workers' token.
func (c *Client) ResetWorkerToken(ctx context.Context) (rest.WorkerToken, error) {
	return post[rest.WorkerToken](ctx, c, "/admin/workers/reset-token", nil)
}

// VoidMatch takes a match out of every count.
func (c *Client) VoidMatch(ctx context.Context, id contest.MatchID, reason string) (contest.Match, error) {
	return post[contest.Match](ctx, c, "/admin/matches/"+id.String()+"/void", rest.Grounds{Reason: reason})
}

// ReplayMatch has a match played again.
func (c *Client) ReplayMatch(ctx context.Context, id contest.MatchID) (contest.Match, error) {
	return post[contest.Match](ctx, c, "/admin/matches/"+id.String()+"/replay", nil)
}

// Pause pauses the ladder, the finals, or with "", both.
func (c *Client) Pause(ctx context.Context, only string) (contest.Pause, error) {
	return post[contest.Pause](ctx, c, "/admin/pause"+query("only", only), nil)
}

// Resume undoes Pause.
func (c *Client) Resume(ctx context.Context, only string) (contest.Pause, error) {
	return post[contest.Pause](ctx, c, "/admin/resume"+query("only", only), nil)
}

// Freeze fixes the entries for the finals.
func (c *Client) Freeze(ctx context.Context) (contest.Info, error) {
	return post[contest.Info](ctx, c, "/admin/freeze", nil)
}

// Unfreeze undoes Freeze.
func (c *Client) Unfreeze(ctx context.Context) (contest.Info, error) {
	return post[contest.Info](ctx, c, "/admin/unfreeze", nil)
}

// StartFinals starts the finals; with now, from the ladder as it stands.
func (c *Client) StartFinals(ctx context.Context, now bool) (contest.Finals, error) {
	return post[contest.Finals](ctx, c, "/admin/finals/start"+query("now", now), nil)
}

// CancelFinals voids the finals.
func (c *Client) CancelFinals(ctx context.Context) (contest.Info, error) {
	return post[contest.Info](ctx, c, "/admin/finals/cancel", nil)
}

// Reveal makes the next round public, or all that have been played.
func (c *Client) Reveal(ctx context.Context, all bool) (contest.Revealed, error) {
	return post[contest.Revealed](ctx, c, "/admin/finals/reveal"+query("all", all), nil)
}
