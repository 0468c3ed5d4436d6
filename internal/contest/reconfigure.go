package contest

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/sandbox"
)

// previousSuffix ends the name of the copy that is kept of a settings file that sent text replaces.
const previousSuffix = ".previous"

// Workers are those that play a contest, and have to follow its sandbox settings.
type Workers interface {
	// CheckPolicy returns why the server's own could not follow a policy.
	CheckPolicy(sandbox.Policy) error
	SetPolicy(policy sandbox.Policy, seats int)
}

// Reconfiguration changes the settings of a running contest. A preview does what applying would, and rolls it back.
type Reconfiguration struct {
	// Workers may be nil. Set it before any call.
	Workers Workers

	c     *Contest
	path  string
	games engine.Games
	// mu is held from reading a draft until it is in force and saved.
	mu sync.Mutex
}

// File returns the settings in force as they were written.
func (r *Reconfiguration) File(who auth.Caller) (api.SettingsFile, error) {
	if err := who.RequireAdmin(); err != nil {
		return api.SettingsFile{}, err
	}
	text, err := fileio.ReadTextFrom(r.path, bytes.NewReader(r.c.Settings().Files[settings.FileName]))
	return api.SettingsFile{Text: string(text)}, err
}

// Preview says what a draft would change and do, and changes nothing.
func (r *Reconfiguration) Preview(ctx context.Context, who auth.Caller, draft api.SettingsDraft) (api.SettingsPreview, error) {
	if err := who.RequireAdmin(); err != nil {
		return api.SettingsPreview{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	_, preview, err := r.preview(ctx, draft)
	return preview, err
}

// Apply puts a draft in force, if it would still do what its preview said, and saves any text that came
// with it. It returns the preview with only the outcome that was chosen.
func (r *Reconfiguration) Apply(ctx context.Context, who auth.Caller, order api.SettingsOrder) (api.SettingsPreview, error) {
	if err := who.RequireAdmin(); err != nil {
		return api.SettingsPreview{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	next, preview, err := r.preview(ctx, order.SettingsDraft)
	if err != nil {
		return api.SettingsPreview{}, err
	}
	chosen, err := choose(preview, order)
	if err == nil && order.Text != nil {
		err = r.keepPrevious()
	}
	if err != nil {
		return api.SettingsPreview{}, err
	}
	// The lock on the database was let go since the preview, and a deadline may have passed or the finals begun.
	expected := trial{effects: preview.Effects, outcome: chosen}
	err = auth.Write(ctx, r.c.db, who, func(tx *store.Tx) error {
		got, err := r.try(tx, next, chosen.Ratings)
		if err != nil || len(got.refusals) > 0 || got.gist() != expected.gist() {
			return cmp.Or(err, errStalePreview)
		}
		preview.Effects, preview.Outcomes = got.effects, []api.SettingsOutcome{got.outcome}
		r.adopt(tx, next, got.epoch, preview.Changes)
		return nil
	})
	if err != nil || order.Text == nil {
		return preview, err
	}
	// After the commit, so that no start can find new rules without the choice that went with them.
	if err := writeFile(r.path, next.Files[settings.FileName]); err != nil {
		return preview, api.Errorf(api.ErrConflict, "the settings are in force, but a restart would undo them: %v; apply them again once that is mended", err)
	}
	return preview, nil
}

var errStalePreview = api.Errorf(api.ErrConflict, "the settings or the contest have changed since that preview, so nothing was done; preview them again")

func choose(preview api.SettingsPreview, order api.SettingsOrder) (none api.SettingsOutcome, _ error) {
	at := slices.IndexFunc(preview.Outcomes, func(o api.SettingsOutcome) bool { return o.Ratings == order.Ratings || o.Ratings == "" })
	switch {
	case order.Ratings != "" && order.Ratings != api.KeepRatings && order.Ratings != api.ResetRatings:
		return none, api.Errorf(api.ErrInvalid, "the choice of ratings is keep or reset, not %.40q", order.Ratings)
	case len(preview.Refusals) > 0:
		return none, api.Errorf(api.ErrConflict, "%s", strings.Join(preview.Refusals, "; and "))
	case order.Preview != preview.ID:
		return none, errStalePreview
	case at < 0:
		return none, api.Errorf(api.ErrConflict, "the ladder's rules change, so choose what becomes of the ratings: keep or reset")
	case preview.Outcomes[at].Refusal != "":
		return none, api.Errorf(api.ErrConflict, "%s", preview.Outcomes[at].Refusal)
	}
	return preview.Outcomes[at], nil
}

func (r *Reconfiguration) load(draft api.SettingsDraft) (next *settings.Settings, err error) {
	inForce := r.c.Settings()
	switch {
	case draft.Text == nil:
		next, _, err = settings.Load(r.path, r.games, inForce.Game)
	case strings.TrimSpace(*draft.Text) == "":
		err = errors.New("the settings that were sent are empty")
	default:
		next, _, err = inForce.LoadText(r.path, []byte(*draft.Text), r.games)
	}
	if err != nil {
		return nil, api.Errorf(api.ErrInvalid, "%v", err)
	}
	return next, nil
}

var errRollBack = errors.New("only a preview")

func (r *Reconfiguration) preview(ctx context.Context, draft api.SettingsDraft) (next *settings.Settings, p api.SettingsPreview, err error) {
	if next, err = r.load(draft); err != nil {
		return nil, p, err
	}
	inForce, choices := r.c.Settings(), []api.RatingsChoice{""}
	err = r.c.db.Read(ctx, func(tx *store.Tx) error {
		if hashTerms(next) != hashTerms(inForce) && tx.CountRated(r.c.db.State().Epoch) > 0 {
			choices = []api.RatingsChoice{api.KeepRatings, api.ResetRatings}
		}
		return nil
	})
	if err != nil {
		return nil, p, err
	}
	p.Changes = inForce.Changes(next)
	id := sha256.New()
	fmt.Fprintf(id, "%q %q %q", inForce.Files, next.Files, p.Changes)
	for _, choice := range choices {
		var t trial
		err := r.c.db.WriteSilently(ctx, func(tx *store.Tx) (err error) {
			t, err = r.try(tx, next, choice)
			return cmp.Or(err, errRollBack)
		})
		if refusal, ok := errors.AsType[*api.Error](err); ok && errors.Is(err, api.ErrConflict) {
			t.outcome = api.SettingsOutcome{Ratings: choice, Effects: []api.SettingsEffect{}, Refusal: refusal.Message}
		} else if errors.Is(err, errRollBack) {
			p.Effects, p.Refusals = t.effects, t.refusals
		} else {
			return nil, p, err
		}
		p.Outcomes = append(p.Outcomes, t.outcome)
		fmt.Fprint(id, t.gist())
	}
	if r.Workers != nil && sandboxChanges(p.Changes) {
		if err := r.Workers.CheckPolicy(next.Sandbox.Policy()); err != nil {
			p.Refusals = append(p.Refusals, "the server's own worker could not follow the sandbox settings: "+err.Error())
		}
	}
	p.ID = fmt.Sprintf("%.5x", id.Sum(nil))
	return next, p, nil
}

// adopt has all that is in memory follow the transaction.
func (r *Reconfiguration) adopt(tx *store.Tx, next *settings.Settings, epoch int, changes []api.SettingChange) {
	c, keys := r.c, []string{}
	for _, change := range changes {
		keys = append(keys, change.Key)
	}
	if len(keys) > 0 {
		// Values stay out of the log, since some are secrets.
		tx.Audit("change-settings", "", strings.Join(keys, ", "))
	}
	if was := c.Settings(); epoch != c.db.State().Epoch || next.Ladder.Matches != was.Ladder.Matches {
		c.Ladder.Reload(tx, epoch, next)
	}
	c.Ladder.TeamsChanged(tx)
	c.News.Changed(tx)
	tx.OnCommit(func() {
		if c.setSettings(next); r.Workers != nil {
			r.Workers.SetPolicy(next.Sandbox.Policy(), c.MaxSeats())
		}
	})
}

func (c *Contest) setSettings(config *settings.Settings) {
	c.settings.Store(config)
	c.dir.SetReserve(int64(config.Limits.FreeDisk), int64(config.Limits.Upload))
}

// MaxSeats returns the most that the ladder or any stage has in a match.
func (c *Contest) MaxSeats() int {
	config := c.Settings()
	seats := config.Seats
	for _, stage := range config.Stages() {
		seats = max(seats, stage.Seats)
	}
	return seats
}

// keepPrevious copies the file, which may hold edits that were never applied. That also shows that it can be replaced.
func (r *Reconfiguration) keepPrevious() error {
	content, err := os.ReadFile(r.path)
	if err != nil {
		content = r.c.Settings().Files[settings.FileName]
	}
	if err := cmp.Or(fileio.CheckWritable(r.path), writeFile(r.path+previousSuffix, content)); err != nil {
		return api.Errorf(api.ErrConflict, "the settings could not be saved, so nothing was done: %v", err)
	}
	return nil
}

func writeFile(path string, content []byte) error {
	return fileio.WritePrivate(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
