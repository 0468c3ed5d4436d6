package player

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/protocol"
	"github.com/bout-arena/bout/internal/text/plain"
)

// listenTimeout is how long a server that was started together with bout gets to begin listening.
const listenTimeout = 2 * time.Second

var errResponseTooLong = fmt.Errorf("sent a response of more than %d MiB, which is %w", maxLine>>20, game.ErrOverLimit)

// transport keeps connections open from step to step and match to match. It follows no redirect.
var transport = sync.OnceValue(func() *http.Transport {
	return &http.Transport{
		Proxy: proxyFor, DialContext: dialBot, DisableCompression: true,
		MaxIdleConnsPerHost: 256, IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: 64 << 10,
	}
})

func proxyFor(request *http.Request) (*url.URL, error) {
	host := strings.ToLower(request.URL.Hostname())
	if ip := net.ParseIP(host); ip.IsLoopback() || ip.IsUnspecified() || strings.HasSuffix("."+host, ".localhost") {
		return nil, nil
	}
	return http.ProxyFromEnvironment(request)
}

// HTTP returns a player for one match that POSTs each message to a URL, and takes the response as the reply.
func HTTP(address string) match.Player { return &remote{address: address} }

type remote struct {
	address string
	// ctx is the match's.
	ctx      context.Context
	messages protocol.Messages
	log      botLog
	body     bytes.Buffer
}

// statusError is a response other than a success.
type statusError struct{ code int }

func (e statusError) Error() string {
	text := strings.TrimSpace(fmt.Sprintf("answered with HTTP status %d %s", e.code, http.StatusText(e.code)))
	switch {
	case e.code >= 300 && e.code < 400:
		return text + "; redirects are not followed, so give the final address"
	case e.code == http.StatusNotFound, e.code == http.StatusMethodNotAllowed, e.code == http.StatusNotImplemented:
		return text + "; it must accept POST at this address"
	}
	return text
}

var errNotReady = errors.New(`did not answer the start message with {"ready":true}`)

func (*remote) Inline() bool { return false }

func (r *remote) Start(ctx context.Context, seat match.Seat, turn *match.Turn) error {
	r.ctx, r.messages.Seat = ctx, seat
	r.log.reset(turn.Watched, seat.Echo)
	message, err := r.messages.Start()
	if err != nil {
		return err
	}
	began := time.Now()
	body, err := r.post(message, turn.Time)
	for isUnreachable(err) && ctx.Err() == nil && time.Since(began) < min(listenTimeout, turn.Time/2) {
		time.Sleep(25 * time.Millisecond)
		body, err = r.post(message, turn.Time-time.Since(began))
	}
	turn.Took = time.Since(began)
	if err == nil {
		reply := protocol.ReadReady(body)
		if r.logBody(reply.Log); reply.Kind != protocol.Answer {
			err = errNotReady
		}
	}
	return r.finish(turn, err)
}

func (r *remote) Act(turn *match.Turn) error {
	message, err := r.messages.Step(&turn.Turn)
	if err != nil {
		return err
	}
	began := time.Now()
	body, err := r.post(message, turn.Time)
	turn.Took = time.Since(began)
	if errors.Is(err, errTimeout) && r.messages.Seat.Rules.Game.PassWhenLate {
		passLate(r.messages.Seat, turn, "")
		return r.finish(turn, nil)
	} else if err != nil {
		return r.finish(turn, err)
	}
	reply := protocol.ReadAction(body, turn.Step)
	// There is no later line to wait for.
	switch reply.Kind {
	case protocol.LogLine:
		reply.Kind, reply.Problem = protocol.Invalid, `the action was ignored: the response is not a JSON object with "step" and "action"`
	case protocol.Stale:
		reply.Kind, reply.Problem = protocol.Invalid, fmt.Sprintf("the action was ignored: the response is for an earlier step, but this is step %d", turn.Step)
	}
	r.logBody(reply.Log)
	takeReply(r.messages.Seat, turn, reply)
	return r.finish(turn, nil)
}

func (r *remote) End(turn *match.Turn, result game.Result) {
	if message, err := r.messages.End(result); err == nil {
		_, _ = r.post(message, gracePeriod)
	}
	turn.Log = r.log.take(turn.Log)
}

func (*remote) Close() {}

// post returns the response's body, which is valid until the next call.
func (r *remote) post(message []byte, allowed time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(r.ctx, allowed, errTimeout)
	defer cancel()
	// The transport may still be reading the message after a response has come, hence the copy.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.address, bytes.NewReader(bytes.Clone(message)))
	if err != nil {
		return nil, err
	}
	// The second header is not sent. It lets the transport try again if the server had closed an idle connection.
	request.Header = http.Header{"Content-Type": {"application/json"}, "Idempotency-Key": nil, "User-Agent": {"bout"}}
	if user := request.URL.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	r.body.Reset()
	response, err := transport().RoundTrip(request)
	if err == nil {
		defer response.Body.Close()
		_, err = r.body.ReadFrom(io.LimitReader(response.Body, maxLine+int64(len("\r\n"))+1))
	}
	body := bytes.TrimRight(r.body.Bytes(), "\r\n")
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, err
	case len(body) > maxLine, r.body.Len() > maxLine+len("\r\n"):
		return nil, errResponseTooLong
	case response.StatusCode/100 != 2:
		r.logBody(body)
		return nil, statusError{response.StatusCode}
	}
	return bytes.TrimSpace(body), r.log.count(r.body.Len())
}

func (r *remote) logBody(text []byte) {
	if text = bytes.TrimSpace(text); len(text) > 0 {
		r.log.writeLine(text)
	}
}

// finish gives the turn its log, and turns a failure into a forfeit.
func (r *remote) finish(turn *match.Turn, err error) error {
	turn.Log = r.log.take(turn.Log)
	if err == nil {
		return nil
	}
	fault := &match.Fault{Status: match.Crashed, Reason: plain.Shorten(err.Error(), maxReasonLength), LogTail: r.log.tail()}
	starting := turn.Step == match.BeforeFirstStep
	_, answered := errors.AsType[statusError](err)
	switch allowed := turn.Time.Round(time.Millisecond); {
	case errors.Is(err, game.ErrOverLimit):
		fault.Status = match.OverLimit
		return fault
	case errors.Is(err, errTimeout) && starting:
		fault.Reason = fmt.Sprintf("was not ready within %v", allowed)
	case errors.Is(err, errTimeout):
		fault.Status, fault.Reason = match.Timeout, fmt.Sprintf("ran out of time: no response within %v", allowed)
	case isUnreachable(err):
		fault.Reason = "could not be reached (" + fault.Reason + "); is its server running?"
	case !answered && !errors.Is(err, errNotReady):
		fault.Reason, fault.Detail = "gave no complete HTTP response", fault.Reason
	}
	if starting {
		fault.Status = match.FailedToStart
	}
	fault.LastLine = lastLine(fault.LogTail)
	return fault
}

func isUnreachable(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return ok && failure.Op == "dial"
}
