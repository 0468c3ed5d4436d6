package viewer

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/schema"
	"github.com/bout-arena/bout/internal/match/hand"
	"github.com/bout-arena/bout/internal/match/replay"
)

const (
	// seatsFolder holds a folder for each seat, named by its secret.
	seatsFolder = "_seat/"
	// maxOrderBytes bounds a request from a seat's page.
	maxOrderBytes = 1 << 20
	// maxPoll ends a wait for news before a proxy or a browser would.
	maxPoll = 25 * time.Second
)

// Seats is a site at which people play, each at an address that only they know.
type Seats struct {
	http.Handler
	viewer *Viewer

	mu       sync.Mutex
	bySecret map[string]*seat
	takeOvers
}

type seat struct {
	*hand.Person
	// notes are shown as the page opens.
	notes []string
	// path is where the match will be saved, or empty.
	path string
}

// Seats returns a site with no seats yet, which leaves its other addresses to rest, if that is not nil.
// The caller must Close it.
func (v *Viewer) Seats(rest http.Handler) *Seats {
	s := &Seats{viewer: v, bySecret: map[string]*seat{}}
	if rest == nil {
		rest = v.site("/{$}", func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "This match is played by hand. Open the whole address that bout printed for your seat.", http.StatusForbidden)
		})
	}
	mux := http.NewServeMux()
	mux.Handle("/", rest)
	mux.HandleFunc("POST /"+seatsFolder+"{$}", s.serveTakeOver)
	for pattern, serve := range map[string]func(http.ResponseWriter, *http.Request, *seat){
		"GET /" + seatsFolder + "{secret}/{$}":       s.servePage,
		"GET /" + seatsFolder + "{secret}/replay":    s.serveReplay,
		"GET /" + seatsFolder + "{secret}/status":    serveStatus,
		"POST /" + seatsFolder + "{secret}/order":    command(sendOrder),
		"POST /" + seatsFolder + "{secret}/hint":     command(askHint),
		"POST /" + seatsFolder + "{secret}/delegate": command(delegate),
		"POST /" + seatsFolder + "{secret}/undo":     command(undo),
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			found := s.bySecret[r.PathValue("secret")]
			s.mu.Unlock()
			if found == nil {
				http.Error(w, "There is no such seat. A match by hand lasts as long as the bout that printed its address.", http.StatusNotFound)
				return
			}
			serve(w, r, found)
		})
	}
	s.Handler = http.NewCrossOriginProtection().Handler(mux)
	return s
}

// Add gives a person a page, and returns its address from the top of the site. path is where the match
// will be saved, or empty.
func (s *Seats) Add(person *hand.Person, path string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return seatAddress(s.add(&seat{Person: person, path: path}))
}

func (s *Seats) add(added *seat) (secret string) {
	secret = rand.Text()
	s.bySecret[secret] = added
	return secret
}

func seatAddress(secret string) string { return seatsFolder + secret + "/" }

// seatAssets is the address of the assets, from a seat's.
const seatAssets = "../../" + assetsFolder

// seatConfig is the Config of hand.js. It has only what a bot is told at the start.
type seatConfig struct {
	Game    string              `json:"game"`
	Preset  string              `json:"preset"`
	Rules   json.RawMessage     `json:"rules"`
	Players []string            `json:"players"`
	Seat    int                 `json:"seat"`
	House   []engine.HouseBot   `json:"house"`
	Action  *schema.Schema      `json:"action"`
	Notes   []string            `json:"notes,omitempty"`
	Games   map[string]gameInfo `json:"games"`
}

func (s *Seats) servePage(w http.ResponseWriter, _ *http.Request, at *seat) {
	rules := at.Table.Rules
	g := rules.Game
	public, rulesErr := rules.PublicJSON()
	model, modelErr := g.Schema()
	if err := errors.Join(rulesErr, modelErr); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	servePage(w, "hand.html", page{Title: g.Name, Head: linkedHead(seatAssets, "hand.js", "hand.css"), Config: seatConfig{
		Game: g.Name, Preset: rules.Preset, Rules: public, Players: at.Table.Names, Seat: at.Seat,
		House: g.House, Action: model.JSON().Action, Notes: at.notes, Games: s.viewer.games,
	}})
}

func (s *Seats) serveReplay(w http.ResponseWriter, r *http.Request, at *seat) {
	packed := at.Table.Replay()
	if packed == nil {
		http.Error(w, "There is no replay until the match has ended.", http.StatusForbidden)
		return
	}
	s.viewer.ServeReplay(w, r, Replay{
		Name: at.Table.Rules.Game.Name + replay.Extension, Path: at.path, Assets: seatAssets,
		Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(packed)), nil },
	})
}

func serveStatus(w http.ResponseWriter, r *http.Request, at *seat) {
	number := func(key string) int {
		n, _ := strconv.Atoi(r.URL.Query().Get(key)) // A reader that does not say has nothing.
		return n
	}
	ctx, cancel := context.WithTimeout(r.Context(), maxPoll)
	defer cancel()
	serveJSON(w, at.Status(ctx, hand.Cursor{Version: number("version"), Undos: number("undos"), Snapshots: number("snapshots")}))
}

type houseRequest struct {
	hand.Moment
	House string `json:"house"`
}

func sendOrder(p *hand.Person, o hand.Order) (any, error)  { return nil, p.Send(o) }
func askHint(p *hand.Person, r houseRequest) (any, error)  { return p.Hint(r.Moment, r.House) }
func delegate(p *hand.Person, r houseRequest) (any, error) { return nil, p.Delegate(r.House) }
func undo(p *hand.Person, m hand.Moment) (any, error)      { return nil, p.Undo(m.Undos) }

// command answers a JSON request with what run returns.
func command[R any](run func(*hand.Person, R) (any, error)) func(http.ResponseWriter, *http.Request, *seat) {
	return func(w http.ResponseWriter, r *http.Request, at *seat) {
		var request R
		var answer any
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxOrderBytes))
		if err == nil {
			err = jsonv1.Unmarshal(body, &request)
		}
		if err == nil {
			answer, err = run(at.Person, request)
		}
		switch ignored, illegal := errors.AsType[hand.IllegalError](err); {
		case illegal:
			serveJSON(w, map[string]any{"ignored": ignored})
		case errors.Is(err, hand.ErrStale):
			serveJSON(w, map[string]any{"stale": true})
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			serveJSON(w, map[string]any{"value": answer})
		}
	}
}

func serveJSON(w http.ResponseWriter, v any) {
	body, err := jsonv1.Marshal(v)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	setHeaders(w, "application/json")
	_, _ = w.Write(body) // A browser that has gone needs no answer.
}
