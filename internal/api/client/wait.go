package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bout-arena/bout/internal/api"
)

const (
	// longPoll is short enough for a change of stage, or a notice, to be reported soon.
	longPoll     = "?wait=2"
	pollInterval = 250 * time.Millisecond
	// maxOutage is how long a wait outlasts a server that has gone.
	maxOutage = 2 * time.Minute
)

// poll calls check until that reports its subject finished, and passes each new note to notify.
func poll(ctx context.Context, notify func(note string), check func() (finished bool, note string, err error)) error {
	for lastNote, seenAt := "", time.Now(); ; {
		finished, note, err := check()
		if _, down := errors.AsType[unreachable](err); down && time.Since(seenAt) < maxOutage {
			note = "the server does not answer; waiting for it to come back"
		} else if seenAt = time.Now(); err != nil || finished {
			return err
		}
		if note != lastNote && note != "" {
			notify(note)
		}
		lastNote = note
		select {
		case <-time.After(pollInterval):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

var stages = map[api.VersionStatus]string{
	api.VersionQueued:   "waiting its turn",
	api.VersionBuilding: "being built",
	api.VersionOnTrial:  "on trial",
}

// WaitVersion waits until a version is ready or has failed.
func (c *Client) WaitVersion(ctx context.Context, team string, number int, notify func(string)) (v api.Version, err error) {
	err = poll(ctx, notify, func() (_ bool, note string, err error) {
		v, err = get[api.Version](ctx, c, versionRoute(team, number)+longPoll)
		if note = fmt.Sprintf("version %d is %s", number, stages[v.Status]); v.Notice != "" {
			note = v.Notice
		}
		return v.Status.Finished(), note, err
	})
	return v, err
}

// WaitMatch waits until a match is no longer queued.
func (c *Client) WaitMatch(ctx context.Context, id api.MatchID, notify func(string)) (m api.Match, err error) {
	err = poll(ctx, notify, func() (_ bool, _ string, err error) {
		if m, err = get[api.Match](ctx, c, "/matches/"+id.String()+longPoll); err != nil || m.State != api.Queued {
			return true, "", err
		}
		return false, c.workerNote(ctx), nil
	})
	return m, err
}

func (c *Client) workerNote(ctx context.Context) string {
	if capacity, err := c.Capacity(ctx); err == nil && capacity.Workers == 0 {
		return "the server has no worker, so nothing is played until one connects"
	}
	return ""
}

// WaitFinals waits until a tournament has been played, or has been paused or cancelled.
func (c *Client) WaitFinals(ctx context.Context, tournament string, notify func(string)) (f api.Finals, err error) {
	err = poll(ctx, notify, func() (_ bool, note string, err error) {
		f, err = c.Finals(ctx, tournament)
		if err != nil || f.Paused || f.Phase != api.FinalsSettling && f.Phase != api.FinalsPlaying {
			return true, "", err
		}
		if note = c.workerNote(ctx); note == "" && f.Phase == api.FinalsSettling {
			note = "waiting for the last pushes, and for the ladder to settle"
		}
		for _, stage := range f.Stages {
			if note == "" && !stage.Over {
				note = "playing " + stage.Name
			}
		}
		return false, note, nil
	})
	return f, err
}
