package site

import (
	"fmt"
	"strings"

	"github.com/bout-arena/bout/internal/api"
)

const queuePath = adminPath + "/queue"

func (s *site) queueScreen(v *visit) (page, error) {
	p, err := s.workersScreen(v)
	p.Section, p.Screen, p.Title = "", "queue", "Queue and workers"
	return p, err
}

func (s *site) playActions() map[string]action {
	pause := func(paused bool, ladderDone, finalsDone string) action {
		return action{from: s.queueScreen, do: func(v *visit) (outcome, error) {
			if name := v.field("tournament"); name != "" {
				_, err := s.Contest.Scheduler.SetPaused(v.Context(), v.who, api.FinalsActivity, name, paused)
				return outcome{to: adminFinalsPath, done: finalsDone}, err
			}
			_, err := s.Contest.Scheduler.SetPaused(v.Context(), v.who, api.LadderActivity, "", paused)
			return outcome{to: queuePath, done: ladderDone}, err
		}}
	}
	return map[string]action{
		"/pause":  pause(true, "The ladder is paused. Pushes and challenges go on.", "The finals are paused. Matches under way will finish."),
		"/resume": pause(false, "The ladder goes on.", "The finals are no longer paused."),
		"/matches/void": {s.queueScreen, s.askVoid, s.onMatch("Match %d is void.", func(v *visit, id api.MatchID) (api.Match, error) {
			return s.Contest.Matches.Void(v.Context(), v.who, id, v.field("reason"))
		})},
		"/matches/replay": {s.queueScreen, s.askReplay, s.onMatch("Match %d is queued again.", func(v *visit, id api.MatchID) (api.Match, error) {
			return s.Contest.Matches.Requeue(v.Context(), v.who, id)
		})},
		"/workers/token": {s.queueScreen, func(*visit) (question, error) {
			return question{Title: "Replace the workers’ token?", Button: "Replace the token", Back: queuePath, Effects: []string{
				"Every other machine’s worker is cut off until it is started with the new one.",
			}}, nil
		}, func(v *visit) (outcome, error) {
			token, err := s.Contest.Auth.ResetWorkerToken(v.Context(), v.who)
			return tokenOutcome(tokenData{"the workers", token, queuePath}), err
		}},
	}
}

// formMatch takes the number as lists show it, too.
func (v *visit) formMatch() (api.MatchID, error) {
	return api.ParseMatchID(strings.TrimPrefix(v.field("match"), "#"))
}

func (s *site) onMatch(done string, act func(*visit, api.MatchID) (api.Match, error)) func(*visit) (outcome, error) {
	return func(v *visit) (outcome, error) {
		id, err := v.formMatch()
		if err == nil {
			_, err = act(v, id)
		}
		return outcome{to: queuePath, done: fmt.Sprintf(done, id)}, err
	}
}

// matchQuestion starts a question about the form's match.
func (s *site) matchQuestion(v *visit, title string) (q question, m api.Match, err error) {
	id, err := v.formMatch()
	if err == nil {
		m, err = s.Contest.Matches.Get(v.Context(), v.who, id)
	}
	var teams []string
	for _, b := range m.Bots {
		teams = append(teams, b.Label())
	}
	q = question{Title: fmt.Sprintf(title, id), Quote: fmt.Sprintf("A %s match: %s", m.Kind, strings.Join(teams, " v ")), Back: queuePath}
	if m.Hidden {
		q.Quote = "A match of the finals that has not been revealed"
	}
	return q, m, err
}

func (s *site) askVoid(v *visit) (question, error) {
	q, _, err := s.matchQuestion(v, "Void match %d?")
	q.Button, q.Reason = "Void the match", "The reason, which everyone is shown"
	q.Effects = []string{"It leaves every count, rating and achievement. The other matches on its seed leave the ratings too."}
	return q, err
}

func (s *site) askReplay(v *visit) (question, error) {
	q, m, err := s.matchQuestion(v, "Play match %d again?")
	q.Button, q.Effects = "Play it again", []string{"Its result is forgotten, and it is played with the same versions and seed."}
	if m.Kind == api.FinalMatch {
		q.Effects = append(q.Effects, "Its round is hidden again, and all later rounds of that tournament are played again too.")
	}
	return q, err
}
