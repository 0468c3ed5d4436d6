package queue

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"time"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/program"
)

// GameFolder is a contest's game that workers do not have, and fetch.
type GameFolder interface {
	// Game returns the version that a worker must show it can play.
	Game() *engine.Game
	// Hash names a version as workers get it.
	Hash(version int) (string, error)
	// Write writes what a hash names. For any other it writes nothing, and returns fs.ErrNotExist.
	Write(hash string, w io.Writer) error
}

// gameOffer tells a worker of a [GameFolder], and how the server plays it.
type gameOffer struct {
	Hash   string `json:"hash"`
	Digest string `json:"digest"`
}

// UnfitError says why a worker cannot play a [GameFolder], worded to follow "this worker is refused:".
type UnfitError struct{ Err error }

func (e UnfitError) Error() string { return e.Err.Error() }
func (e UnfitError) Unwrap() error { return e.Err }

func folderDigest(ctx context.Context, g *engine.Game) (string, error) {
	digests, err := gameDigests(ctx, engine.Games{g})
	return digests[g.Name], err
}

// sampleFolder plays the samples twice, or a game that is not pure would have every worker refused.
func (b *Broker) sampleFolder(ctx context.Context) (err error) {
	if b.config.Folder == nil {
		return nil
	}
	g := b.config.Folder.Game()
	if b.folderDigest, err = folderDigest(ctx, g); err != nil {
		return err
	}
	again, err := folderDigest(ctx, g)
	if err == nil && again != b.folderDigest {
		err = fmt.Errorf("%s plays one seed in two ways, so its replays would not verify; find the cause with: %s", g.Name, program.Command("check-game FOLDER"))
	}
	return err
}

// offer returns nil if the game is built in.
func (b *Broker) offer() *gameOffer {
	if b.config.Folder == nil {
		return nil
	}
	hash, _ := b.config.Folder.Hash(b.config.Folder.Game().Version) // It has been played, so it is in memory.
	return &gameOffer{Hash: hash, Digest: b.folderDigest}
}

func (b *Broker) serveGame(w http.ResponseWriter, r *http.Request) {
	SetDeadline(w, time.Now().Add(transferTimeout))
	if b.config.Folder == nil || errors.Is(b.config.Folder.Write(r.PathValue("hash"), w), fs.ErrNotExist) {
		http.Error(w, "the contest has no game with that hash", http.StatusNotFound)
	}
}

// FetchGame passes to read the zip of a game that the server has named.
func (c *Client) FetchGame(ctx context.Context, hash string, read func(io.Reader) error) error {
	return c.call(ctx, transferTimeout, http.MethodGet, "games/"+url.PathEscape(hash), nil, read)
}

// checkGame plays the samples of a server's game before the worker joins its queue. If they fail or differ
// it tells the server, which keeps that for the organiser and refuses the worker.
func (w *worker) checkGame(ctx context.Context, offer *gameOffer) error {
	if offer == nil {
		return nil
	}
	err := w.playLike(ctx, offer)
	if _, unfit := errors.AsType[UnfitError](err); !unfit || ctx.Err() != nil {
		return err
	}
	beat := w.heartbeat()
	beat.Unfit = err.Error()
	_, _ = w.Client.beat(ctx, beat)
	return &RefusedError{Reason: err.Error()}
}

func (w *worker) playLike(ctx context.Context, offer *gameOffer) error {
	g, err := w.OpenGame(ctx, offer.Hash)
	if err != nil {
		return err
	}
	switch digest, err := folderDigest(ctx, g); {
	case err != nil:
		return UnfitError{fmt.Errorf("it cannot %w", err)}
	case digest != offer.Digest:
		return UnfitError{fmt.Errorf("it would play %s differently (%s) from the server (%.60s); give it the server's version of %s", g.Name, digest, offer.Digest, g.Referee[0])}
	}
	return nil
}
