package fleet

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/runner"
)

// Remote is a runner.Runner that plays on a contest's workers. It retries through a restart of the server.
type Remote struct {
	server, token string
	client        *http.Client
	// packed maps a frozen bot's hash to what is sent for it.
	packed map[string]*packedBot
	// gameHash is set by UseGame.
	gameHash string
	// OnOutage, which may be nil, is called when the server stops answering.
	OnOutage func(error)
	inOutage atomic.Bool
}

type packedBot struct {
	hash string
	data []byte
	// sending is held during an upload, so that the jobs that all find the bot missing send it once.
	sending sync.Mutex
	sentAt  time.Time
}

// NewRemote packs the frozen sources, of which any may be nil or a house bot. It does not call the server.
func NewRemote(server, token string, sources []*bot.Source) (*Remote, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 1024
	r := &Remote{server: strings.TrimRight(server, "/"), token: token, client: &http.Client{Transport: transport}, packed: map[string]*packedBot{}}
	for _, source := range sources {
		if source == nil || source.House != "" {
			continue
		}
		var data bytes.Buffer
		if err := source.Pack(&data); err != nil {
			return nil, fmt.Errorf("%w; with --server, a bot is sent to the workers", err)
		}
		sum := sha256.Sum256(data.Bytes())
		r.packed[source.Hash] = &packedBot{hash: hex.EncodeToString(sum[:]), data: data.Bytes()}
	}
	return r, nil
}

// permanentError is a failure that a retry would not change.
type permanentError struct{ error }

var errBotMissing = errors.New("the server lacks a bot")

func (r *Remote) call(ctx context.Context, method, route string, body []byte, read func(*bufio.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, method, r.server+runsPrefix+route, bytes.NewReader(body))
	if err != nil {
		return permanentError{err}
	}
	request.Header.Set("Authorization", "Bearer "+r.token)
	response, err := r.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; status {
	case http.StatusOK:
		return read(bufio.NewReader(response.Body))
	case http.StatusFailedDependency:
		return errBotMissing
	default:
		text, _ := io.ReadAll(io.LimitReader(response.Body, 300))
		if err = fmt.Errorf("%s answers %s: %s", r.server, response.Status, bytes.TrimSpace(text)); status < http.StatusInternalServerError {
			return permanentError{err}
		}
		return err
	}
}

// Slots returns how many jobs the workers take at once. It also checks the address and the token.
func (r *Remote) Slots(ctx context.Context) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	var c slotsResponse
	if err := r.call(ctx, http.MethodGet, "slots", nil, func(body *bufio.Reader) error { return json.NewDecoder(body).Decode(&c) }); err != nil {
		return 0, fmt.Errorf("cannot play on the server: %w", err)
	}
	return c.Slots, nil
}

// Run implements runner.Runner.
func (r *Remote) Run(ctx context.Context, job runner.Job) (runner.Result, error) {
	sent := job
	sent.Bots, sent.ReplayPath, sent.GameHash = slices.Clone(job.Bots), "", r.gameHash
	var needed []*packedBot
	for i, b := range job.Bots {
		if packed := r.packed[b.Hash]; packed != nil {
			sent.Bots[i].Hash, needed = packed.hash, append(needed, packed)
		}
	}
	data, err := json.Marshal(sent)
	if err != nil {
		return runner.Result{}, err
	}
	for {
		var got jobResponse
		requested := time.Now()
		err := r.call(ctx, http.MethodPost, "jobs", data, func(body *bufio.Reader) error { return readResponse(body, &got, job.ReplayPath) })
		if err == nil {
			r.inOutage.Store(false)
			return got.Result, nil
		}
		if errors.Is(err, errBotMissing) {
			if err = r.send(ctx, needed, requested); err == nil {
				continue
			}
		}
		if final, ok := errors.AsType[permanentError](err); ok {
			return runner.Result{}, final.error
		}
		if ctx.Err() == nil && !r.inOutage.Swap(true) && r.OnOutage != nil {
			r.OnOutage(err)
		}
		if !runner.Sleep(ctx, 500*time.Millisecond) {
			return runner.Result{}, ctx.Err()
		}
	}
}

// send uploads the bots that have not been uploaded since the server was found to lack one.
func (r *Remote) send(ctx context.Context, bots []*packedBot, since time.Time) (err error) {
	if len(bots) == 0 {
		return permanentError{errBotMissing}
	}
	for _, b := range bots {
		b.sending.Lock()
		if err == nil && b.sentAt.Before(since) {
			if err = r.call(ctx, http.MethodPut, "bots/"+b.hash, b.data, func(*bufio.Reader) error { return nil }); err == nil {
				b.sentAt = time.Now()
			}
		}
		b.sending.Unlock()
	}
	return err
}

func readResponse(body *bufio.Reader, got *jobResponse, replayPath string) error {
	line, err := body.ReadBytes('\n')
	for err == nil && len(line) == 1 {
		line, err = body.ReadBytes('\n')
	}
	if err == nil {
		err = json.Unmarshal(line, got)
	}
	switch {
	case err != nil:
		return err
	case got.Error != "":
		return permanentError{fmt.Errorf("%w: %s", runner.ErrOnServer, got.Error)}
	case !got.Result.ReplayKept:
		return nil
	}
	// Read whole first, to tell a lost connection, which is retried, from a full disk, which is not.
	replay, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	if err := fileio.WriteAtomic(replayPath, func(w io.Writer) error { _, err := w.Write(replay); return err }); err != nil {
		return permanentError{err}
	}
	return nil
}
