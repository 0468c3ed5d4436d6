package queue

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/queue/deadline"
	"github.com/bout-arena/bout/internal/text/plain"
)

func sameToken(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// Handler serves the routes under Prefix. Its connections last, so it lifts the server's time limits
// for a caller who has the workers' token.
func (b *Broker) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("POST "+Prefix+"heartbeat", b.serveHeartbeat)
	routes.HandleFunc("GET "+Prefix+"bots/{hash}", b.serveBot)
	routes.HandleFunc("POST "+Prefix+"outcomes/{id}", b.serveOutcome)
	routes.HandleFunc("GET "+Prefix+"queue", b.serveQueue)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !b.admits(bearer(r)) {
			http.Error(w, "that is not this contest's worker token; it is in worker.token in the server's data folder", http.StatusUnauthorized)
			return
		}
		routes.ServeHTTP(w, r)
	})
}

func (b *Broker) serveHeartbeat(w http.ResponseWriter, r *http.Request) {
	var beat heartbeat
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxMessage)).Decode(&beat); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	answer, err := b.greet(&beat)
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	_ = json.NewEncoder(w).Encode(answer)
}

// transferTime is allowed for a bot or a replay to cross a slow network.
const transferTime = 10 * time.Minute

// serveBot gives out only the bots of jobs that are under way.
func (b *Broker) serveBot(w http.ResponseWriter, r *http.Request) {
	hash := r.PathValue("hash")
	var packed io.ReadCloser
	err := fs.ErrNotExist
	if b.needs(hash) {
		packed, err = b.config.OpenBot(hash)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		http.Error(w, "no job has a bot with that hash", http.StatusNotFound)
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		defer packed.Close()
		deadline.Set(w, time.Now().Add(transferTime))
		_, _ = io.Copy(w, packed)
	}
}

func (b *Broker) needs(hash string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, w := range b.waiting {
		if slices.ContainsFunc(w.job.Bots, func(bot runner.Bot) bool { return bot.Hash == hash }) {
			return true
		}
	}
	return false
}

// serveOutcome takes one line of JSON, followed by the replay if one was kept. An outcome that
// nobody waits for is dropped, which makes it safe to send one twice.
func (b *Broker) serveOutcome(w http.ResponseWriter, r *http.Request) {
	deadline.Set(w, time.Now().Add(transferTime))
	body := bufio.NewReader(http.MaxBytesReader(w, r.Body, maxMessage+maxReplay))
	var got outcome
	line, err := body.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &got)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	waiting, err := b.note(r.PathValue("id"), &got)
	if waiting != nil {
		err = waiting.settle(got, body)
	}
	if err != nil {
		b.config.Log.Error("cannot take a result", "error", err)
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// note keeps the books on an outcome, and returns the waiter that is to be told, if any.
func (b *Broker) note(id string, got *outcome) (*waiter, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	w, m := b.waiting[id], b.workers[got.Worker]
	switch {
	case w == nil:
		return nil, nil
	case m == nil || m.State == Refused:
		// Were it thanked, it would take the ticket off the queue, and the job would wait for ever.
		return nil, errors.New("the server does not count this worker among its own")
	case got.Result != nil:
		m.Done++
		got.Error, got.Result.Worker = "", m.Name
	case got.Lacks != "":
		w.lacking[got.Worker] = plain.Shorten(got.Lacks, 100)
		m.Note, got.Error = fmt.Sprintf("passed a job over: it lacks %.100q", got.Lacks), ""
	default:
		// The worker hands the job back, and JetStream offers it again.
		m.Note = "failed a job: " + plain.Shorten(got.Error, 500)
		w.lastError, w.failedOn[got.Worker] = m.Name+" "+m.Note, true
		w.failures++
		b.config.Log.Warn("a worker failed a job", "worker", m.Name, "error", got.Error)
		return nil, nil
	}
	return w, nil
}

// settle gives the outcome to Run, having put its replay in place.
func (w *waiter) settle(got outcome, replay io.Reader) error {
	if got.Result == nil {
		w.tell(got)
		return nil
	}
	if (w.job.Kind == runner.Match) != (got.Result.Match != nil) || got.Result.Match != nil && len(got.Result.Match.Players) != len(w.job.Bots) {
		return errors.New("the result does not fit its job")
	}
	// The replay is received first, so that a worker that freezes in sending holds nobody up.
	received := ""
	if got.Result.ReplayKept = got.Result.ReplayKept && w.job.ReplayPath != ""; got.Result.ReplayKept {
		received = w.job.ReplayPath + "." + rand.Text() + ".tmp"
		defer os.Remove(received)
		if err := fileio.WriteAtomic(received, func(file io.Writer) error { _, err := io.Copy(file, replay); return err }); err != nil {
			return err
		}
	}
	w.settling.Lock()
	defer w.settling.Unlock()
	if w.settled {
		return nil
	}
	if received != "" {
		if err := os.Rename(received, w.job.ReplayPath); err != nil {
			return err
		}
	}
	if w.settled = w.tell(got); !w.settled {
		return errors.New("the job is busy; send the result again")
	}
	return nil
}

// serveQueue passes a worker's WebSocket to NATS, for as long as its token is good.
func (b *Broker) serveQueue(w http.ResponseWriter, r *http.Request) {
	deadline.Set(w, time.Time{})
	ctx, cutOff := context.WithCancel(r.Context())
	defer cutOff()
	go func(token string) {
		defer cutOff()
		for runner.Sleep(ctx, time.Second) {
			if !b.admits(token) {
				return
			}
		}
	}(bearer(r))
	target, err := url.Parse(strings.Replace(b.bus.server.WebsocketURL(), "ws://", "http://", 1))
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	proxy := httputil.ReverseProxy{
		Rewrite:   func(p *httputil.ProxyRequest) { p.Out.URL, p.Out.Host = target, "" },
		Transport: &http.Transport{DisableKeepAlives: true},
		ErrorLog:  slog.NewLogLogger(b.config.Log.Handler(), slog.LevelDebug),
	}
	proxy.ServeHTTP(w, r.WithContext(ctx))
}
