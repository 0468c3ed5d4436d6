package viewer

import (
	"context"
	"net/http"
	"strconv"
	"sync"

	"github.com/bout-arena/bout/internal/match/hand"
	"github.com/bout-arena/bout/internal/match/replay"
)

// maxTakeOvers bounds the matches that have been taken over and are kept. The oldest goes first.
const maxTakeOvers = 32

// Resumer readies a recorded match to go on from a step, with a person in a seat. It returns the table,
// notes for the person, and the call that plays the match.
type Resumer func(ctx context.Context, reader *replay.Reader, step, seat int) (table *hand.Table, notes []string, play func(context.Context), err error)

// takeOvers is the part of Seats that owns the matches which pages have started.
type takeOvers struct {
	resume  Resumer
	running []takeOver
	playing sync.WaitGroup
}

type takeOver struct {
	secret string
	stop   context.CancelFunc
}

// OfferTakeOver puts "Take over from here" on the viewer's pages. It lets whoever can reach the site
// start matches, so it is for a site that only its user can.
func (s *Seats) OfferTakeOver(resume Resumer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.resume = resume
	s.viewer.takeOver.Store(true)
}

// serveTakeOver is sent the replay that a page shows, which makes it the same for a file, a folder and a
// match that was never saved. It answers with the seat's address.
func (s *Seats) serveTakeOver(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	resume := s.resume
	s.mu.Unlock()
	if resume == nil {
		http.Error(w, "A match can be taken over only in a viewer that listens on this machine alone.", http.StatusForbidden)
		return
	}
	address, err := s.takeOver(r, resume)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	serveJSON(w, "/"+address)
}

func (s *Seats) takeOver(r *http.Request, resume Resumer) (address string, err error) {
	step, err := strconv.Atoi(r.URL.Query().Get("step"))
	if err != nil {
		return "", err
	}
	number, err := strconv.Atoi(r.URL.Query().Get("seat"))
	if err != nil {
		return "", err
	}
	// The reader bounds what it takes.
	reader, err := replay.NewReader("the replay", r.Body)
	if err != nil {
		return "", err
	}
	defer reader.Close()
	table, notes, play, err := resume(r.Context(), reader, step, number)
	if err != nil {
		return "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.resume == nil {
		return "", http.ErrServerClosed
	}
	if len(s.running) == maxTakeOvers {
		s.running[0].stop()
		delete(s.bySecret, s.running[0].secret)
		s.running = s.running[1:]
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(r.Context()))
	secret := s.add(&seat{Person: table.People[0], notes: notes})
	s.running = append(s.running, takeOver{secret: secret, stop: stop})
	s.playing.Go(func() { play(ctx) })
	return seatAddress(secret), nil
}

// Close ends the matches that were taken over, and waits for their bots.
func (s *Seats) Close() {
	s.mu.Lock()
	s.resume = nil
	for _, running := range s.running {
		running.stop()
	}
	s.mu.Unlock()
	s.playing.Wait()
}
