package finals

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament/ceremony"
)

// Ceremonies presents the tournaments, and reveals each pairing as the hall is told its result.
type Ceremonies struct {
	finals *Service
	awards func(context.Context) (api.Awards, error)
	// shows holds a *cachedShow by showKey.
	shows sync.Map
}

// NewCeremonies returns the service. awards has to follow from public matches alone.
func NewCeremonies(finals *Service, awards func(context.Context) (api.Awards, error)) *Ceremonies {
	return &Ceremonies{finals: finals, awards: awards}
}

type showKey struct {
	tournament string
	audience   audience
}

// cachedShow spares the database a hall full of phones.
type cachedShow struct {
	mu       sync.Mutex
	revision int
	config   *settings.Settings
	show     *ceremony.Show
	// spectator is the show's scene, for the audience that follows.
	spectator ceremony.View
}

// Show returns the whole show where the hall is, with the hidden results and the teams' members.
func (c *Ceremonies) Show(ctx context.Context, who auth.Caller, name string) (*ceremony.Show, error) {
	if err := who.RequireAdmin(); err != nil {
		return nil, err
	}
	show, _, err := c.load(ctx, name, hall)
	return show, err
}

// Follow returns the hall's scene, as anyone may see it.
func (c *Ceremonies) Follow(ctx context.Context, name string) (ceremony.View, error) {
	_, view, err := c.load(ctx, name, followers)
	return view, err
}

// Recap returns a show of the rounds that are public, for anyone to step through.
func (c *Ceremonies) Recap(ctx context.Context, name string) (*ceremony.Show, error) {
	show, _, err := c.load(ctx, name, latecomers)
	return show, err
}

func (c *Ceremonies) load(ctx context.Context, name string, a audience) (*ceremony.Show, ceremony.View, error) {
	config, state := c.finals.config(), c.finals.db.State()
	f, err := Find(config, state, name)
	if err != nil {
		return nil, ceremony.View{}, err
	}
	kept, _ := c.shows.LoadOrStore(showKey{f.Name, a}, new(cachedShow))
	cached := kept.(*cachedShow)
	cached.mu.Lock()
	defer cached.mu.Unlock()
	// A result does not change the state, but may end a round that only the hall can go on to.
	if cached.config == config && cached.revision >= state.Revision && (a != hall || f.Phase != api.FinalsPlaying) {
		return cached.show, cached.spectator, nil
	}
	awards, err := c.awards(ctx)
	if err != nil {
		return nil, ceremony.View{}, err
	}
	// The awards may be older than what follows, so the revision is the one from before them.
	show, err := store.Get(ctx, c.finals.db, func(tx *store.Tx) (*ceremony.Show, error) {
		f, err := Find(config, tx.ReadState(), name)
		if err != nil {
			return nil, err
		}
		return newShow(tx, config, f, awards, a)
	})
	if err != nil {
		return nil, ceremony.View{}, err
	}
	if cached.revision, cached.config, cached.show = state.Revision, config, show; a == followers {
		cached.spectator = show.Spectator()
	}
	return show, cached.spectator, nil
}

// Apply moves the hall's show or changes its picks, and makes public every result that it has then told.
// Going back hides nothing again.
func (c *Ceremonies) Apply(ctx context.Context, who auth.Caller, name string, command ceremony.Command) (show *ceremony.Show, err error) {
	awards, err := c.awards(ctx)
	if err != nil {
		return nil, err
	}
	err = c.finals.change(ctx, who, name, func(tx *store.Tx, state *store.State, f *store.Finals) error {
		if f.Phase == "" {
			return api.Errorf(api.ErrConflict, "%s have not started, so there is nothing to present", title(f))
		}
		if err := c.finals.checkMapsMayShow(state, f); err != nil && command.By > 0 {
			return err
		}
		if show, err = newShow(tx, c.finals.config(), f, awards, hall); err != nil {
			return err
		}
		if show, err = show.Apply(command); err != nil {
			return api.Errorf(api.ErrConflict, "%v", err)
		}
		f.Ceremony = show.State()
		c.finals.revealTold(tx, f, show.Told())
		return nil
	})
	return show, err
}

// revealTold makes some matches public, by stage and slot, and then counts the rounds that have no hidden match left as revealed.
func (s *Service) revealTold(tx *store.Tx, f *store.Finals, told map[int][]string) {
	for i := range f.Stages {
		plan := &f.Stages[i]
		if plan.IsPublic() {
			continue
		}
		slots := slices.Sorted(slices.Values(told[i+1]))
		revealed, firstHidden := 0, 0
		for _, m := range tx.MatchesAfterRound(f.ID, i+1, plan.Revealed) {
			_, isTold := slices.BinarySearch(slots, m.Slot)
			switch {
			case m.Stage != i+1 || !m.Hidden:
			case isTold:
				publish(tx, m)
				revealed++
			case firstHidden == 0 || m.Round < firstHidden:
				firstHidden = m.Round
			}
		}
		if revealed > 0 {
			tx.Audit("reveal", subject(f, plan.Name), fmt.Sprintf("%d of its matches, in the ceremony", revealed))
		}
		for !plan.IsPublic() {
			if plan.Revealed+1 == firstHidden {
				return
			}
			if _, err := s.revealRound(tx, f); err != nil {
				return // The round is still being played.
			}
		}
	}
}
