package queue

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"
	"github.com/nats-io/nats.go"
)

// Client is a worker's connection to its server.
type Client struct {
	server *url.URL
	token  string
	http   *http.Client
}

// NewClient takes the server's address, as people give it to teams, and the workers' token.
func NewClient(server, token string) (*Client, error) {
	address, err := url.Parse(strings.TrimRight(server, "/"))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a server's address, which looks like http://host:8080", server)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// NATS goes straight to the server, so this does too.
	transport.Proxy, transport.MaxIdleConnsPerHost = nil, maxSlots
	return &Client{server: address, token: strings.TrimSpace(token), http: &http.Client{Transport: transport}}, nil
}

// RefusedError means that this worker cannot serve the server. Trying again does not help.
type RefusedError struct{ Reason string }

func (e *RefusedError) Error() string { return "this worker is refused: " + e.Reason }

// call makes a request, and passes the body of a 200 response to read, which may be nil.
func (c *Client) call(ctx context.Context, limit time.Duration, method, route string, body io.Reader, read func(io.Reader) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.server.String()+Prefix+route, body)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		if read == nil {
			return nil
		}
		return read(response.Body)
	}
	text, _ := io.ReadAll(io.LimitReader(response.Body, 1<<10))
	reason := string(bytes.TrimSpace(text))
	if response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusConflict {
		return &RefusedError{Reason: reason}
	}
	return fmt.Errorf("%s answers %s: %.200s", c.server, response.Status, reason)
}

// FetchBot passes to read the packed bot with a hash, which must be part of a job that is under way.
func (c *Client) FetchBot(ctx context.Context, hash string, read func(io.Reader) error) error {
	return c.call(ctx, transferTimeout, http.MethodGet, "bots/"+url.PathEscape(hash), nil, read)
}

func (c *Client) beat(ctx context.Context, beat *heartbeat) (answer *heartbeatReply, err error) {
	data, err := json.Marshal(beat)
	if err != nil {
		return nil, err
	}
	err = c.call(ctx, 10*time.Second, http.MethodPost, "heartbeat", bytes.NewReader(data), func(body io.Reader) error {
		if json.NewDecoder(io.LimitReader(body, maxMessage)).Decode(&answer) != nil || answer == nil || answer.Stream == "" || answer.LeaseMs <= 0 {
			return fmt.Errorf("%s does not answer as a bout server does", c.server)
		}
		return nil
	})
	return answer, err
}

func (c *Client) report(ctx context.Context, id string, got outcome, replayPath string) error {
	line, err := json.Marshal(got)
	if err != nil {
		return err
	}
	var body io.Reader = bytes.NewReader(append(line, '\n'))
	if got.Result != nil && got.Result.ReplayKept {
		replay, err := os.Open(replayPath)
		if err != nil {
			return err
		}
		defer replay.Close()
		body = io.MultiReader(body, replay)
	}
	return c.call(ctx, transferTimeout, http.MethodPost, "outcomes/"+id, body, nil)
}

// dial connects to the queue, and goes on connecting whenever the connection is lost.
func (c *Client) dial(lease time.Duration) (*nats.Conn, error) {
	scheme, port := "ws", "80"
	if c.server.Scheme == "https" {
		scheme, port = "wss", "443"
	}
	host := c.server.Host
	if c.server.Port() == "" {
		host += ":" + port
	}
	return nats.Connect(scheme+"://"+host,
		nats.ProxyPath(c.server.Path+Prefix+"queue"), nats.Token(c.token),
		nats.WebSocketConnectionHeaders(http.Header{"Authorization": {"Bearer " + c.token}}),
		nats.CustomInboxPrefix(inboxPrefix), nats.IgnoreDiscoveredServers(), nats.Timeout(10*time.Second),
		nats.MaxReconnects(-1), nats.ReconnectWait(retryDelay), nats.PingInterval(lease),
		// A fetch that was buffered during an outage would take a job after its caller had timed out.
		nats.ReconnectBufSize(-1),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}))
}
