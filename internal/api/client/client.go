// Package client is the command line's side of a contest's API, and the logins that it saves.
package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/text/plain"
)

const (
	// defaultIdleTimeout is how long a server may be silent.
	defaultIdleTimeout = 45 * time.Second
	// maxAnswer bounds an answer in JSON.
	maxAnswer = 64 << 20
)

// Client calls one contest with one token, which may be "".
type Client struct {
	// Server has no slash at its end.
	Server string
	Token  string
	// Local means that Server is this machine, by the address in its own data folder. A certificate
	// names the address that others use, so it is not checked.
	Local bool
}

func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

var (
	remoteHTTP = &http.Client{CheckRedirect: refuseRedirect}
	localHTTP  = &http.Client{CheckRedirect: refuseRedirect, Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
)

// ParseServer normalises an address as a person gave it.
func ParseServer(given string) (string, error) {
	text := strings.TrimSpace(given)
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("%.100q is not a server's address, which looks like http://host:8080", given)
	}
	return u.Scheme + "://" + strings.ToLower(u.Host) + strings.TrimSuffix(strings.TrimRight(u.EscapedPath(), "/"), api.Prefix), nil
}

// Refusal is a server's answer that is not a success.
type Refusal struct {
	Status  int
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// unreachable is a failure that may pass, as it does when a server is restarted.
type unreachable struct{ error }

func (u unreachable) Unwrap() error { return u.error }

// request is one call. Its body, if any, is size bytes long.
type request struct {
	method, route string
	body          io.Reader
	mediaType     string
	size          int64
	// idleTimeout may be 0 for the usual.
	idleTimeout time.Duration
}

// progress tells of each read.
type progress struct {
	io.Reader
	made func()
}

func (p progress) Read(into []byte) (int, error) {
	defer p.made()
	return p.Reader.Read(into)
}

// do hands a good answer to read. It gives up when nothing has moved for a while.
func (c *Client) do(ctx context.Context, r request, read func(http.Header, io.Reader) error) error {
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	limit := cmp.Or(r.idleTimeout, defaultIdleTimeout)
	watchdog := time.AfterFunc(limit, func() { cancel(fmt.Errorf("it was silent for %v", limit)) })
	defer watchdog.Stop()
	moved := func() { watchdog.Reset(limit) }
	sent, err := http.NewRequestWithContext(watched, r.method, c.Server+api.Prefix+r.route, r.body)
	if err != nil {
		return err
	}
	if r.body != nil {
		sent.Body, sent.ContentLength = io.NopCloser(progress{r.body, moved}), r.size
		sent.Header.Set("Content-Type", r.mediaType)
	}
	if r.mediaType == packedBot {
		// So that a refusal comes before the upload.
		sent.Header.Set("Expect", "100-continue")
	}
	if c.Token != "" {
		sent.Header.Set("Authorization", "Bearer "+c.Token)
	}
	transport := remoteHTTP
	if c.Local {
		transport = localHTTP
	}
	response, err := transport.Do(sent)
	if err != nil {
		return cmp.Or(ctx.Err(), c.cannotReach(err))
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return c.refusal(response)
	}
	err = read(response.Header, progress{response.Body, moved})
	if _, lost := errors.AsType[*net.OpError](err); lost || err != nil && (watched.Err() != nil || errors.Is(err, io.ErrUnexpectedEOF)) {
		return cmp.Or[error](ctx.Err(), unreachable{fmt.Errorf("the answer from %s was cut short: %w; try again", c.Server, err)})
	}
	return err
}

func (c *Client) cannotReach(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the certificate of %s cannot be trusted: %w; use the address that the organiser gave, "+
			"and if the organiser made the certificate, add it to this machine's trusted ones", c.Server, untrusted.Err)
	}
	return unreachable{fmt.Errorf("cannot reach the contest at %s: %w; check the address, and that the server is running", c.Server, err)}
}

func (c *Client) refusal(response *http.Response) error {
	var problem struct {
		Detail string
		Errors []struct{ Location, Message string }
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	_ = json.Unmarshal(body, &problem)
	r := &Refusal{Status: response.StatusCode, Message: problem.Detail}
	for _, e := range problem.Errors {
		r.Message += "; " + e.Location + ": " + e.Message
	}
	switch location, err := response.Location(); {
	case err == nil:
		moved, _, _ := strings.Cut(location.String(), api.Prefix)
		r.Message = fmt.Sprintf("%s redirects to %s; if that is the contest, give it as --server", c.Server, plain.Shorten(moved, 200))
	case r.Message != "":
	case r.Status >= http.StatusInternalServerError:
		r.Message = fmt.Sprintf("%s answered %s; try again shortly", c.Server, response.Status)
	case r.Status == http.StatusRequestEntityTooLarge:
		r.Message = fmt.Sprintf("a proxy in front of %s finds the upload too large; tell the organiser", c.Server)
	case bytes.Contains(body, []byte("HTTP request to an HTTPS server")):
		r.Message = fmt.Sprintf("%s speaks HTTPS; begin its address with https://", c.Server)
	default:
		r.Message = fmt.Sprintf("%s answered %s, and does not seem to be a bout contest; check the address", c.Server, response.Status)
	}
	if r.Status >= http.StatusBadGateway && r.Status <= http.StatusGatewayTimeout {
		return unreachable{r}
	}
	return r
}

func decode[T any](ctx context.Context, c *Client, r request) (answer T, err error) {
	err = c.do(ctx, r, func(_ http.Header, body io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(body, maxAnswer))
		if err == nil && json.Unmarshal(data, &answer) != nil {
			err = fmt.Errorf("%s does not answer as a bout contest does; check the address", c.Server)
		}
		return err
	})
	return answer, err
}

func get[T any](ctx context.Context, c *Client, route string) (T, error) {
	return decode[T](ctx, c, request{method: http.MethodGet, route: route})
}

// post sends body, unless it is nil, as JSON.
func post[T any](ctx context.Context, c *Client, route string, body any) (T, error) {
	r := request{method: http.MethodPost, route: route}
	if body != nil {
		data, _ := json.Marshal(body)
		r.body, r.size, r.mediaType = bytes.NewReader(data), int64(len(data)), "application/json"
	}
	return decode[T](ctx, c, r)
}

// query takes keys and values in turn, and leaves out zero values.
func query(pairs ...any) string {
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		if value := pairs[i+1]; value != 0 && value != false && fmt.Sprint(value) != "" {
			values.Set(pairs[i].(string), fmt.Sprint(value))
		}
	}
	return strings.TrimSuffix("?"+values.Encode(), "?")
}

// segment escapes a part of a path, so that no name can lead to another route.
func segment(text string) string {
	return cmp.Or(strings.ReplaceAll(url.PathEscape(text), ".", "%2E"), "%20")
}

// IsUnreachable reports whether err is a failure to reach a server, which may pass.
func IsUnreachable(err error) bool {
	_, ok := errors.AsType[unreachable](err)
	return ok
}
