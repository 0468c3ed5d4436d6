package server

import (
	"errors"
	"io"
	"net/http"
	"time"
)

const (
	// minRate, in bytes a second, is the least that a client has to keep up.
	minRate = 4 << 10
	// maxWrite can be sent at that rate without timing out.
	maxWrite = 32 << 10
)

// pace times out a client that stalls or trickles, however large the transfer. Waiting for the client
// uses up its credit, and each byte earns some back. The server's own time is not counted.
type pace struct{ credit, maxCredit time.Duration }

func newPace(stallTimeout time.Duration) pace { return pace{stallTimeout, stallTimeout} }

func (p *pace) transfer(setDeadline func(time.Time) error, move func() (int, error)) (int, error) {
	began := time.Now()
	_ = setDeadline(began.Add(p.credit))
	n, err := move()
	p.credit = min(p.maxCredit, p.credit-time.Since(began)+time.Duration(n)*time.Second/minRate)
	return n, err
}

type pacedBody struct {
	io.ReadCloser
	control *http.ResponseController
	pace
	ended bool
}

func (b *pacedBody) Read(p []byte) (int, error) {
	if b.ended {
		return 0, io.EOF
	}
	n, err := b.transfer(b.control.SetReadDeadline, func() (int, error) { return b.ReadCloser.Read(p) })
	// A deadline that passed after the body's end would cancel the request.
	if b.ended = errors.Is(err, io.EOF); b.ended {
		_ = b.control.SetReadDeadline(time.Time{})
	}
	return n, err
}

// pacedResponse also notes the status.
type pacedResponse struct {
	http.ResponseWriter
	control *http.ResponseController
	pace
	status int
}

// Unwrap is for http.ResponseController.
func (r *pacedResponse) Unwrap() http.ResponseWriter { return r.ResponseWriter }

func (r *pacedResponse) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// send leaves no deadline behind, since HTTP/2 would end a quiet stream at it.
func (r *pacedResponse) send(move func() (int, error)) (int, error) {
	n, err := r.transfer(r.control.SetWriteDeadline, move)
	if err == nil {
		_ = r.control.SetWriteDeadline(time.Time{})
	}
	return n, err
}

func (r *pacedResponse) Write(p []byte) (sent int, err error) {
	for {
		n, err := r.send(func() (int, error) { return r.ResponseWriter.Write(p[sent:min(len(p), sent+maxWrite)]) })
		if sent += n; err != nil || sent == len(p) {
			return sent, err
		}
	}
}

// FlushError is for http.ResponseController.
func (r *pacedResponse) FlushError() error {
	_, err := r.send(func() (int, error) { return 0, r.control.Flush() })
	return err
}

func (r *pacedResponse) Flush() { _ = r.FlushError() }
