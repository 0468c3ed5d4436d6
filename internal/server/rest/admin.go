package rest

import (
	"context"

	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/runner/queue"
)

// TeamPage is the organiser's list of teams, or a part of it.
type TeamPage struct {
	Teams []contest.TeamSummary `json:"teams"`
	Next  string                `json:"next,omitempty"`
}

// WorkerToken is the token that workers need.
type WorkerToken struct {
	Token string `json:"token"`
}

// Grounds say why the organiser acts.
type Grounds struct {
	Reason string `json:"reason,omitempty"`
}

func (g *Grounds) text() string {
	if g == nil {
		return ""
	}
	return g.Reason
}

type (
	disqualifyInput struct {
		TeamPath
		Body *Grounds
	}
	voidInput struct {
		MatchPath
		Body *Grounds
	}
	pauseInput struct {
		Only string `query:"only" doc:"ladder or finals. The default is both."`
	}
	startInput struct {
		Now bool `query:"now" doc:"Seed from the ladder as it stands, without waiting for it to settle."`
	}
	revealInput struct {
		All bool `query:"all" doc:"Every round that has been played, and not only the next."`
	}
	exportInput struct {
		Kind string `query:"kind" doc:"ladder, challenge, final or trial. The default is all but trials."`
	}
	backupInput struct {
		AllReplays bool `query:"allReplays" doc:"Every replay, and not only those of the finals."`
	}
)

func (s *service) addAdminRoutes() {
	s.addAdminTeamRoutes()
	s.addAdminPlayRoutes()
	s.addAdminFinalsRoutes()
	s.addAdminRecordRoutes()
}

func (s *service) addAdminTeamRoutes() {
	c := s.Contest
	answer(s, s.operation(organiser, "GET /admin/teams", "list-teams", "The teams by name; all of them without a limit"),
		func(ctx context.Context, who contest.Caller, in *Paging) (page TeamPage, err error) {
			if page.Teams, err = c.Teams(ctx, who); err == nil {
				page.Teams, page.Next, err = pageOf(page.Teams, *in)
			}
			return page, err
		})
	answer(s, s.operation(organiser, "POST /admin/teams/{team}/reset-token", "reset-token", "Replace a team's token"),
		func(ctx context.Context, who contest.Caller, in *TeamPath) (contest.Credentials, error) {
			return c.ResetToken(ctx, who, in.Team)
		})
	teamAfter := func(ctx context.Context, who contest.Caller, name string, err error) (contest.Team, error) {
		if err != nil {
			return contest.Team{}, err
		}
		profile, err := c.Profile(ctx, who, name)
		return profile.Team, err
	}
	answer(s, s.operation(organiser, "POST /admin/teams/{team}/disqualify", "disqualify", "Take a team off the ladder and out of the finals"),
		func(ctx context.Context, who contest.Caller, in *disqualifyInput) (contest.Team, error) {
			return teamAfter(ctx, who, in.Team, c.Disqualify(ctx, who, in.Team, in.Body.text()))
		})
	answer(s, s.operation(organiser, "POST /admin/teams/{team}/reinstate", "reinstate", "Undo a disqualification"),
		func(ctx context.Context, who contest.Caller, in *TeamPath) (contest.Team, error) {
			return teamAfter(ctx, who, in.Team, c.Reinstate(ctx, who, in.Team))
		})
}

func (s *service) addAdminPlayRoutes() {
	c := s.Contest
	answer(s, s.operation(organiser, "GET /admin/queue", "get-queue", "The builds and matches in hand"),
		func(ctx context.Context, who contest.Caller, _ *none) (contest.Queue, error) {
			return c.Queue(ctx, who)
		})
	answer(s, s.operation(organiser, "GET /admin/workers", "list-workers", "The workers, and the jobs that wait for them"),
		func(ctx context.Context, _ contest.Caller, _ *none) (*queue.Status, error) { return s.Workers(ctx) })
	answer(s, s.operation(organiser, "POST /admin/workers/reset-token", "reset-worker-token", "Replace the workers' token, which cuts off those that hold the old one"),
		func(ctx context.Context, who contest.Caller, _ *none) (WorkerToken, error) {
			token, err := c.ResetWorkerToken(ctx, who)
			return WorkerToken{token}, err
		})
	answer(s, s.operation(organiser, "POST /admin/matches/{id}/void", "void-match", "Take a ladder match or a challenge out of every count"),
		func(ctx context.Context, who contest.Caller, in *voidInput) (contest.Match, error) {
			id, err := contest.ParseMatchID(in.ID)
			if err != nil {
				return contest.Match{}, err
			}
			return c.VoidMatch(ctx, who, id, in.Body.text())
		})
	answer(s, s.operation(organiser, "POST /admin/matches/{id}/replay", "replay-match", "Forget a match's result, and have it played again"),
		func(ctx context.Context, who contest.Caller, in *MatchPath) (contest.Match, error) {
			id, err := contest.ParseMatchID(in.ID)
			if err != nil {
				return contest.Match{}, err
			}
			return c.ReplayMatch(ctx, who, id)
		})
	setPaused := func(paused bool) func(context.Context, contest.Caller, *pauseInput) (contest.Pause, error) {
		return func(ctx context.Context, who contest.Caller, in *pauseInput) (contest.Pause, error) {
			return c.SetPaused(ctx, who, contest.Activity(in.Only), paused)
		}
	}
	answer(s, s.operation(organiser, "POST /admin/pause", "pause", "Pause the ladder and the finals"), setPaused(true))
	answer(s, s.operation(organiser, "POST /admin/resume", "resume", "Resume the ladder and the finals"), setPaused(false))
}

func (s *service) addAdminFinalsRoutes() {
	c := s.Contest
	thenInfo := func(act func(context.Context, contest.Caller) error) func(context.Context, contest.Caller, *none) (contest.Info, error) {
		return func(ctx context.Context, who contest.Caller, _ *none) (contest.Info, error) {
			err := act(ctx, who)
			return c.Info(), err
		}
	}
	answer(s, s.operation(organiser, "POST /admin/freeze", "freeze", "Fix each team's entry for the finals"), thenInfo(c.Freeze))
	answer(s, s.operation(organiser, "POST /admin/unfreeze", "unfreeze", "Have the entries follow the active versions again"), thenInfo(c.Unfreeze))
	answer(s, s.operation(organiser, "POST /admin/finals/cancel", "cancel-finals", "Void the finals, so that they can be started again"), thenInfo(c.CancelFinals))
	answer(s, s.operation(organiser, "POST /admin/finals/start", "start-finals", "Freeze the entries, and have the finals played in secret"),
		func(ctx context.Context, who contest.Caller, in *startInput) (contest.Finals, error) {
			if err := c.StartFinals(ctx, who, in.Now); err != nil {
				return contest.Finals{}, err
			}
			return c.Finals(ctx, who)
		})
	answer(s, s.operation(organiser, "POST /admin/finals/reveal", "reveal", "Make the next round of the finals public"),
		func(ctx context.Context, who contest.Caller, in *revealInput) (contest.Revealed, error) {
			return c.Reveal(ctx, who, in.All)
		})
}

func (s *service) addAdminRecordRoutes() {
	c := s.Contest
	answer(s, s.operation(organiser, "GET /admin/audit", "list-audit", "The organiser's acts, newest first, 50 to a page unless a limit is given"),
		func(ctx context.Context, who contest.Caller, in *Paging) (contest.AuditPage, error) {
			return c.Audit(ctx, who, in.page())
		})
	attach(s, s.operation(organiser, "GET /admin/export", "export", "Every finished match, oldest first, one to a line"), "application/jsonl",
		func(ctx context.Context, who contest.Caller, in *exportInput, file *attachment) error {
			file.name = "matches.jsonl"
			return c.Export(ctx, who, contest.MatchKind(in.Kind), file)
		})
	attach(s, s.operation(organiser, "GET /admin/backup", "backup", "The whole contest as a .tar.gz"), "application/gzip",
		func(ctx context.Context, who contest.Caller, in *backupInput, file *attachment) error {
			file.name = "backup.tar.gz"
			return c.Backup(ctx, who, in.AllReplays, file)
		})
}
