package client

import (
	"context"
	"fmt"
	"net/url"

	"github.com/bout-arena/bout/internal/api"
)

// TeamPage returns the address of a team's page on the site.
func (c *Client) TeamPage(name string) string { return c.Server + "/teams/" + url.PathEscape(name) }

// MatchPage returns the address at which a match can be watched.
func (c *Client) MatchPage(id api.MatchID) string { return c.Server + "/matches/" + id.String() }

// HallPage returns the address at which the organiser presents a tournament, which is "" in a contest that has only one.
func (c *Client) HallPage(tournament string) string {
	page := c.Server + "/ceremony/hall"
	if tournament != "" {
		page += "?tournament=" + url.QueryEscape(tournament)
	}
	return page
}

// anonymous is for what is public, which a stale token should not stand in the way of.
func (c *Client) anonymous() *Client { return &Client{Server: c.Server} }

// Info describes the contest, which before it opens is without its game.
func (c *Client) Info(ctx context.Context) (api.Info, error) {
	return get[api.Info](ctx, c.anonymous(), "/contest")
}

// Contest describes the contest with its game. Before it opens, that takes the organiser's token.
func (c *Client) Contest(ctx context.Context) (api.Info, error) {
	info, err := c.Info(ctx)
	if err == nil && info.Sealed {
		if info, err = get[api.Info](ctx, c, "/contest"); err == nil && info.Sealed {
			err = api.NotOpenYet(info.Opens.Local())
		}
	}
	return info, err
}

// Tournaments lists the contest's, with their phases as far as the caller may see them.
func (c *Client) Tournaments(ctx context.Context) ([]api.Tournament, error) {
	info, err := get[api.Info](ctx, c, "/contest")
	return info.Tournaments, err
}

// Capacity says what the workers can do.
func (c *Client) Capacity(ctx context.Context) (api.Capacity, error) {
	return get[api.Capacity](ctx, c.anonymous(), "/capacity")
}

// Identity says whose the token is.
func (c *Client) Identity(ctx context.Context) (api.Identity, error) {
	return get[api.Identity](ctx, c, "/identity")
}

// Finals describes a tournament, as far as the caller may see it. Here and below, its name may be "" where there is one.
func (c *Client) Finals(ctx context.Context, tournament string) (api.Finals, error) {
	return get[api.Finals](ctx, c, "/finals"+query("tournament", tournament))
}

// Register makes a team.
func (c *Client) Register(ctx context.Context, signup api.Signup) (api.Credentials, error) {
	return post[api.Credentials](ctx, c, "/teams", signup)
}

// Status describes the caller's team.
func (c *Client) Status(ctx context.Context) (api.Status, error) {
	return get[api.Status](ctx, c, "/me")
}

func versionRoute(team string, number int) string {
	return fmt.Sprintf("/teams/%s/versions/%d", segment(team), number)
}

// Version describes a version, with its log.
func (c *Client) Version(ctx context.Context, team string, number int) (api.Version, error) {
	return get[api.Version](ctx, c, versionRoute(team, number))
}

// Activate has one of the caller's versions play.
func (c *Client) Activate(ctx context.Context, number int) (api.Version, error) {
	return post[api.Version](ctx, c, fmt.Sprintf("/me/versions/%d/activate", number), nil)
}

// Discard deletes the file of one of the caller's versions.
func (c *Client) Discard(ctx context.Context, number int) (api.Version, error) {
	return post[api.Version](ctx, c, fmt.Sprintf("/me/versions/%d/discard", number), nil)
}

// Challenge queues an unrated match.
func (c *Client) Challenge(ctx context.Context, opponents []string) (api.Match, error) {
	return post[api.Match](ctx, c, "/challenges", api.Challenge{Opponents: opponents})
}

// collect reads pages until it has limit entries, or with a limit of 0, all. more means that some are left.
func collect[T any](limit int, read func(page string) (entries []T, next string, err error)) (all []T, more bool, err error) {
	all = []T{}
	for cursor := ""; ; {
		size := api.MaxPage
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
func (c *Client) Matches(ctx context.Context, q api.MatchQuery) (_ []api.Match, more bool, _ error) {
	filter := query("team", q.Team, "version", q.Version, "opponent", q.Opponent, "result", q.Outcome, "kind", q.Kind, "state", q.State, "tournament", q.Tournament)
	if filter != "" {
		filter = "&" + filter[1:]
	}
	return collect(q.Limit, func(paging string) ([]api.Match, string, error) {
		page, err := get[api.MatchPage](ctx, c, "/matches"+paging+filter)
		return page.Matches, page.Next, err
	})
}

// Audit lists the organiser's newest acts, or with a limit of 0, all.
func (c *Client) Audit(ctx context.Context, limit int) (_ []api.AuditEntry, more bool, _ error) {
	return collect(limit, func(paging string) ([]api.AuditEntry, string, error) {
		page, err := get[api.AuditPage](ctx, c, "/admin/audit"+paging)
		return page.Entries, page.Next, err
	})
}

// Teams lists every team.
func (c *Client) Teams(ctx context.Context) (api.TeamPage, error) {
	return get[api.TeamPage](ctx, c, "/admin/teams")
}

// ResetToken gives a team a new token.
func (c *Client) ResetToken(ctx context.Context, team string) (api.Credentials, error) {
	return post[api.Credentials](ctx, c, "/admin/teams/"+segment(team)+"/reset-token", nil)
}

// Disqualify takes a team out of the contest.
func (c *Client) Disqualify(ctx context.Context, team, reason string) (api.Team, error) {
	return post[api.Team](ctx, c, "/admin/teams/"+segment(team)+"/disqualify", api.Grounds{Reason: reason})
}

// Reinstate undoes Disqualify.
func (c *Client) Reinstate(ctx context.Context, team string) (api.Team, error) {
	return post[api.Team](ctx, c, "/admin/teams/"+segment(team)+"/reinstate", nil)
}

// Queue lists the unfinished jobs.
func (c *Client) Queue(ctx context.Context) (api.Queue, error) {
	return get[api.Queue](ctx, c, "/admin/queue")
}

// Workers lists the workers.
func (c *Client) Workers(ctx context.Context) (api.QueueStatus, error) {
	return get[api.QueueStatus](ctx, c, "/admin/workers")
}

// ResetWorkerToken replaces the workers' token.
func (c *Client) ResetWorkerToken(ctx context.Context) (api.WorkerToken, error) {
	return post[api.WorkerToken](ctx, c, "/admin/workers/reset-token", nil)
}

// VoidMatch takes a match out of every count.
func (c *Client) VoidMatch(ctx context.Context, id api.MatchID, reason string) (api.Match, error) {
	return post[api.Match](ctx, c, "/admin/matches/"+id.String()+"/void", api.Grounds{Reason: reason})
}

// ReplayMatch has a match played again.
func (c *Client) ReplayMatch(ctx context.Context, id api.MatchID) (api.Match, error) {
	return post[api.Match](ctx, c, "/admin/matches/"+id.String()+"/replay", nil)
}

// Pause pauses the ladder, the finals, or with "", both. If a tournament is named, it pauses only that.
func (c *Client) Pause(ctx context.Context, only, tournament string) (api.Pause, error) {
	return post[api.Pause](ctx, c, "/admin/pause"+query("only", only, "tournament", tournament), nil)
}

// Resume undoes Pause.
func (c *Client) Resume(ctx context.Context, only, tournament string) (api.Pause, error) {
	return post[api.Pause](ctx, c, "/admin/resume"+query("only", only, "tournament", tournament), nil)
}

// Freeze fixes the entries for a tournament, or with "", for all.
func (c *Client) Freeze(ctx context.Context, tournament string) (api.Info, error) {
	return post[api.Info](ctx, c, "/admin/freeze"+query("tournament", tournament), nil)
}

// Unfreeze undoes Freeze.
func (c *Client) Unfreeze(ctx context.Context, tournament string) (api.Info, error) {
	return post[api.Info](ctx, c, "/admin/unfreeze"+query("tournament", tournament), nil)
}

// StartFinals starts a tournament.
func (c *Client) StartFinals(ctx context.Context, tournament string, how api.FinalsStart) (api.Finals, error) {
	return post[api.Finals](ctx, c, "/admin/finals/start"+query("tournament", tournament, "now", how.Now, "force", how.Force), nil)
}

// CancelFinals voids a tournament.
func (c *Client) CancelFinals(ctx context.Context, tournament string) (api.Info, error) {
	return post[api.Info](ctx, c, "/admin/finals/cancel"+query("tournament", tournament), nil)
}

// Reveal makes the next round public, or all that have been played.
func (c *Client) Reveal(ctx context.Context, tournament string, all bool) (api.Revealed, error) {
	return post[api.Revealed](ctx, c, "/admin/finals/reveal"+query("tournament", tournament, "all", all), nil)
}
