package rest

import (
	"context"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

// reason reads a body that may be absent.
func reason(g *api.Grounds) string {
	if g == nil {
		return ""
	}
	return g.Reason
}

type (
	disqualifyInput struct {
		TeamPath
		Body *api.Grounds
	}
	voidInput struct {
		MatchPath
		Body *api.Grounds
	}
	retractInput struct {
		ID int64 `path:"id"`
	}
	pauseInput struct {
		Only       string `query:"only" doc:"ladder or finals. The default is both."`
		Tournament string `query:"tournament" doc:"Only this tournament's finals. The default is those of all."`
	}
	freezeInput struct {
		Tournament string `query:"tournament" doc:"Only for this tournament. The default is all."`
	}
	startInput struct {
		TournamentChoice
		Now   bool `query:"now" doc:"Seed from the ladder as it stands, without waiting for it to settle."`
		Force bool `query:"force" doc:"Start even if the finals are expected to take more than a day, or a team's extension is running."`
	}
	revealInput struct {
		TournamentChoice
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
	s.addAdminNewsRoutes()
}

func (s *service) addAdminNewsRoutes() {
	c := s.Contest
	answer(s, created(s.operation(organiser, "POST /admin/announcements", "announce", "Tell everyone something")),
		func(ctx context.Context, who auth.Caller, in *struct{ Body api.Notice }) (api.Announcement, error) {
			return c.News.Announce(ctx, who, in.Body.Text)
		})
	answer(s, s.operation(organiser, "POST /admin/announcements/{id}/retract", "retract", "Delete an announcement"),
		func(ctx context.Context, who auth.Caller, in *retractInput) (api.Announcement, error) {
			return c.News.Retract(ctx, who, in.ID)
		})
}

func (s *service) addAdminTeamRoutes() {
	c := s.Contest
	answer(s, s.operation(organiser, "GET /admin/teams", "list-teams", "The teams by name; all of them without a limit"),
		func(ctx context.Context, who auth.Caller, in *Paging) (page api.TeamPage, err error) {
			if page.Teams, err = c.Profiles.List(ctx, who); err == nil {
				page.Teams, page.Next, err = pageOf(page.Teams, *in)
			}
			return page, err
		})
	answer(s, s.operation(organiser, "POST /admin/teams/{team}/reset-token", "reset-token", "Replace a team's shared token, or that of its only member"),
		func(ctx context.Context, who auth.Caller, in *TeamPath) (api.Credentials, error) {
			return c.Teams.ResetToken(ctx, who, in.Team)
		})
	answer(s, s.operation(organiser, "POST /admin/teams/{team}/disqualify", "disqualify", "Take a team off the ladder and out of the finals"),
		func(ctx context.Context, who auth.Caller, in *disqualifyInput) (api.Team, error) {
			return s.teamAfter(ctx, who, in.Team, c.Teams.Disqualify(ctx, who, in.Team, reason(in.Body)))
		})
	answer(s, s.operation(organiser, "POST /admin/teams/{team}/reinstate", "reinstate", "Undo a disqualification"),
		func(ctx context.Context, who auth.Caller, in *TeamPath) (api.Team, error) {
			return s.teamAfter(ctx, who, in.Team, c.Teams.Reinstate(ctx, who, in.Team))
		})
}

func (s *service) addAdminPlayRoutes() {
	c := s.Contest
	answer(s, s.operation(organiser, "GET /admin/queue", "get-queue", "The builds and matches in hand"),
		func(ctx context.Context, who auth.Caller, _ *none) (api.Queue, error) {
			return c.Scheduler.Queue(ctx, who)
		})
	answer(s, s.operation(organiser, "GET /admin/workers", "list-workers", "The workers, and the jobs that wait for them"),
		func(ctx context.Context, _ auth.Caller, _ *none) (*api.QueueStatus, error) { return s.Workers(ctx) })
	answer(s, s.operation(organiser, "POST /admin/workers/reset-token", "reset-worker-token", "Replace the workers' token, which cuts off those that hold the old one"),
		func(ctx context.Context, who auth.Caller, _ *none) (api.WorkerToken, error) {
			token, err := c.Auth.ResetWorkerToken(ctx, who)
			return api.WorkerToken{Token: token}, err
		})
	answer(s, s.operation(organiser, "POST /admin/matches/{id}/void", "void-match", "Take a ladder match or a challenge out of every count"),
		func(ctx context.Context, who auth.Caller, in *voidInput) (api.Match, error) {
			id, err := api.ParseMatchID(in.ID)
			if err != nil {
				return api.Match{}, err
			}
			return c.Matches.Void(ctx, who, id, reason(in.Body))
		})
	answer(s, s.operation(organiser, "POST /admin/matches/{id}/replay", "replay-match", "Forget a match's result, and have it played again"),
		func(ctx context.Context, who auth.Caller, in *MatchPath) (api.Match, error) {
			id, err := api.ParseMatchID(in.ID)
			if err != nil {
				return api.Match{}, err
			}
			return c.Matches.Requeue(ctx, who, id)
		})
	setPaused := func(paused bool) func(context.Context, auth.Caller, *pauseInput) (api.Pause, error) {
		return func(ctx context.Context, who auth.Caller, in *pauseInput) (api.Pause, error) {
			return c.Scheduler.SetPaused(ctx, who, api.Activity(in.Only), in.Tournament, paused)
		}
	}
	answer(s, s.operation(organiser, "POST /admin/pause", "pause", "Pause the ladder and the finals"), setPaused(true))
	answer(s, s.operation(organiser, "POST /admin/resume", "resume", "Resume the ladder and the finals"), setPaused(false))
}

func (s *service) addAdminFinalsRoutes() {
	c := s.Contest
	thenInfo := func(act func(context.Context, auth.Caller, string) error) func(context.Context, auth.Caller, *freezeInput) (api.Info, error) {
		return func(ctx context.Context, who auth.Caller, in *freezeInput) (api.Info, error) {
			err := act(ctx, who, in.Tournament)
			return s.info(who), err
		}
	}
	answer(s, s.operation(organiser, "POST /admin/freeze", "freeze", "Fix each team's entry for the finals"), thenInfo(c.Finals.Freeze))
	answer(s, s.operation(organiser, "POST /admin/unfreeze", "unfreeze", "Have the entries follow the active versions again"), thenInfo(c.Finals.Unfreeze))
	answer(s, s.operation(organiser, "POST /admin/finals/cancel", "cancel-finals", "Void a tournament, so that it can be started again"),
		func(ctx context.Context, who auth.Caller, in *TournamentChoice) (api.Info, error) {
			err := c.Finals.Cancel(ctx, who, in.Tournament)
			return s.info(who), err
		})
	answer(s, s.operation(organiser, "POST /admin/finals/start", "start-finals", "Freeze a tournament's entries, and have it played in secret"),
		func(ctx context.Context, who auth.Caller, in *startInput) (api.Finals, error) {
			if err := c.Finals.Start(ctx, who, in.Tournament, api.FinalsStart{Now: in.Now, Force: in.Force}); err != nil {
				return api.Finals{}, err
			}
			return c.Finals.Get(ctx, who, in.Tournament)
		})
	answer(s, s.operation(organiser, "POST /admin/finals/reveal", "reveal", "Make the next round of a tournament public"),
		func(ctx context.Context, who auth.Caller, in *revealInput) (api.Revealed, error) {
			return c.Finals.Reveal(ctx, who, in.Tournament, in.All)
		})
}

func (s *service) addAdminRecordRoutes() {
	c := s.Contest
	answer(s, s.operation(organiser, "GET /admin/audit", "list-audit", "What the organiser, the server and members did, newest first, 50 to a page unless a limit is given"),
		func(ctx context.Context, who auth.Caller, in *Paging) (api.AuditPage, error) {
			return c.Auth.Audit(ctx, who, in.page())
		})
	attach(s, s.operation(organiser, "GET /admin/export", "export", "Every finished match, in order of id, one to a line"), "application/jsonl",
		func(ctx context.Context, who auth.Caller, in *exportInput, file *attachment) error {
			file.name = "matches.jsonl"
			return c.Matches.Export(ctx, who, api.MatchKind(in.Kind), file)
		})
	attach(s, s.operation(organiser, "GET /admin/backup", "backup", "The whole contest as a .tar.gz"), "application/gzip",
		func(ctx context.Context, who auth.Caller, in *backupInput, file *attachment) error {
			file.name = "backup.tar.gz"
			return c.Backup.Write(ctx, who, in.AllReplays, file, file.noteLosses)
		})
}
