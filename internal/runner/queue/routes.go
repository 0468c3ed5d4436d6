package queue

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/subtle"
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

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/clip"
	"github.com/bout-arena/bout/internal/text/plain"
)

func sameToken(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// Handler serves the routes under Prefix. Its connections are long-lived, so it lifts the server's time limits
// for a caller who has the workers' token.
func (b *Broker) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("POST "+Prefix+"heartbeat", b.serveHeartbeat)
	routes.HandleFunc("GET "+Prefix+"bots/{hash}", b.serveBot)
	routes.HandleFunc("GET "+Prefix+"games/{hash}", b.serveGame)
	routes.HandleFunc("POST "+Prefix+"outcomes/{id}", b.serveOutcome)
	routes.HandleFunc("GET "+Prefix+"queue", b.serveQueue)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !b.validToken(bearer(r)) {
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
	answer, err := b.handleHeartbeat(&beat)
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	_ = json.NewEncoder(w).Encode(answer)
}

// SetDeadline replaces the server's time limits for one request. The zero time means no limit.
func SetDeadline(w http.ResponseWriter, t time.Time) {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(t)
	_ = control.SetWriteDeadline(t)
}

// transferTimeout is the time allowed for a bot or a replay to cross a slow network.
const transferTimeout = 10 * time.Minute

// serveBot gives out only the bots of jobs that are under way.
func (b *Broker) serveBot(w http.ResponseWriter, r *http.Request) {
	hash := r.PathValue("hash")
	var packed io.ReadCloser
	err := fs.ErrNotExist
	if b.isBotInUse(hash) {
		packed, err = b.config.OpenBot(hash)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		http.Error(w, "no job has a bot with that hash", http.StatusNotFound)
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		defer packed.Close()
		SetDeadline(w, time.Now().Add(transferTimeout))
		_, _ = io.Copy(w, packed)
	}
}

func (b *Broker) isBotInUse(hash string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.pending {
		if slices.ContainsFunc(p.job.Bots, func(bot runner.Bot) bool { return bot.Hash == hash }) {
			return true
		}
	}
	return false
}

// serveOutcome takes one line of JSON, followed by the replay if one was kept. An outcome that
// nobody waits for is dropped, which makes it safe to send one twice.
func (b *Broker) serveOutcome(w http.ResponseWriter, r *http.Request) {
	SetDeadline(w, time.Now().Add(transferTimeout))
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
	job, err := b.recordOutcome(r.PathValue("id"), &got)
	if job != nil {
		err = job.complete(got, body)
	}
	if err != nil {
		b.config.Log.Error("cannot take a result", "error", err)
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// recordOutcome updates the worker's status, and returns the job if its Run must be given the outcome.
func (b *Broker) recordOutcome(id string, got *outcome) (*pendingJob, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p, worker := b.pending[id], b.workers[got.Worker]
	switch {
	case p == nil:
		return nil, nil
	case worker == nil || worker.State == Refused:
		// After a 200 the worker would acknowledge the ticket, and the job would never finish.
		return nil, errors.New("the server does not know this worker")
	case got.Result != nil:
		worker.Done++
		got.Error, got.Result.Worker = "", worker.Name
	case got.Lacks != "":
		p.lacking[got.Worker] = plain.Shorten(got.Lacks, 100)
		worker.Note, got.Error = fmt.Sprintf("passed a job over: it lacks %.100q", got.Lacks), ""
	default:
		// The worker hands the job back, and JetStream offers it again.
		worker.Note = "failed a job: " + plain.Shorten(got.Error, 500)
		p.lastError, p.failedOn[got.Worker] = worker.Name+" failed a job: "+clip.Error(got.Error), true
		p.failures++
		b.config.Log.Warn("a worker failed a job", "worker", worker.Name, "error", got.Error)
		return nil, nil
	}
	return p, nil
}

// complete gives the outcome to Run, having put its replay in place.
func (p *pendingJob) complete(got outcome, replay io.Reader) error {
	if got.Result == nil {
		p.notify(got)
		return nil
	}
	if (p.job.Kind == runner.Match) != (got.Result.Match != nil) || got.Result.Match != nil && len(got.Result.Match.Players) != len(p.job.Bots) {
		return errors.New("the result does not fit its job")
	}
	// The replay is received first, so that a stalled upload does not hold the lock.
	received := ""
	if got.Result.ReplayKept = got.Result.ReplayKept && p.job.ReplayPath != ""; got.Result.ReplayKept {
		received = p.job.ReplayPath + "." + rand.Text() + ".tmp"
		defer os.Remove(received)
		if err := fileio.WriteAtomic(received, func(file io.Writer) error { _, err := io.Copy(file, replay); return err }); err != nil {
			return err
		}
	}
	p.doneMu.Lock()
	defer p.doneMu.Unlock()
	if p.done {
		return nil
	}
	if received != "" {
		if err := os.Rename(received, p.job.ReplayPath); err != nil {
			return err
		}
	}
	if p.done = p.notify(got); !p.done {
		return errors.New("the job is busy; send the result again")
	}
	return nil
}

// serveQueue passes a worker's WebSocket to NATS, for as long as its token is good.
func (b *Broker) serveQueue(w http.ResponseWriter, r *http.Request) {
	SetDeadline(w, time.Time{})
	ctx, disconnect := context.WithCancel(r.Context())
	defer disconnect()
	go func(token string) {
		defer disconnect()
		for runner.Sleep(ctx, time.Second) {
			if !b.validToken(token) {
				return
			}
		}
	}(bearer(r))
	target, err := url.Parse(strings.Replace(b.nats.server.WebsocketURL(), "ws://", "http://", 1))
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
