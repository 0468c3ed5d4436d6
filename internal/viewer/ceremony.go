package viewer

import (
	"errors"
	"io"
	"net/http"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/tournament/ceremony"
)

// maxCommand is far more than a ceremony's page sends.
const maxCommand = 64 << 10

// Ceremony is a show and its place in a site. With Apply it is the organiser's page, with only Load a page
// on which the reader steps through the show alone, and with only Follow one that keeps up with the hall.
type Ceremony struct {
	Title string
	// Assets is the address of the Viewer's Assets, ending in a slash.
	Assets string
	// Back, optional, is the address of the results, and Spectators that at which phones follow along.
	Back, Spectators string

	Load   func() (*ceremony.Show, error)
	Apply  func(ceremony.Command) (*ceremony.Show, error)
	Follow func() (ceremony.View, error)
	// Explain returns the status and the message for one of their errors.
	Explain func(error) (status int, message string)
}

// ceremonyConfig is the Config of ceremony.js.
type ceremonyConfig struct {
	Mode       string `json:"mode"`
	Back       string `json:"back,omitempty"`
	Spectators string `json:"spectators,omitempty"`
}

// errBadRequest is for what the page would never send.
var errBadRequest = errors.New("this is not a request that a ceremony's page makes; reload the page")

// ServeCeremony answers a request for a ceremony's address with its page, which then asks the same address:
//
//	?scene                    the scene that the show is at
//	?scene=CUE&move=back|on   another, which changes nothing
//	?choices=TEXT             the programme
//	POST                      a command
//
// The page itself is a rehearsal with ?rehearse, and the programme with ?programme.
func (v *Viewer) ServeCeremony(w http.ResponseWriter, r *http.Request, c Ceremony) {
	query := r.URL.Query()
	if r.Method != http.MethodPost && !query.Has("scene") && !query.Has("choices") {
		config, script := ceremonyConfig{Mode: "hall", Back: c.Back, Spectators: c.Spectators}, "ceremony.js"
		switch {
		case c.Load == nil:
			config.Mode = "follow"
		case c.Apply == nil:
			config.Mode = "watch"
		case query.Has("programme"):
			config.Mode, script = "programme", "ceremony-programme.js"
		case query.Has("rehearse"):
			config.Mode = "rehearse"
		}
		servePage(w, "ceremony.html", page{Title: c.Title, Head: linkedHead(c.Assets, script, "ceremony.css"), Config: config})
		return
	}
	answer, err := c.answer(r)
	setHeaders(w, "application/json")
	if err != nil {
		status, message := http.StatusBadRequest, err.Error()
		if !errors.Is(err, errBadRequest) {
			status, message = c.Explain(err)
		}
		w.WriteHeader(status)
		answer = map[string]string{"message": message}
	}
	_ = json.NewEncoder(w).Encode(answer) // A browser that has gone needs no answer.
}

func (c *Ceremony) answer(r *http.Request) (any, error) {
	query := r.URL.Query()
	switch post := r.Method == http.MethodPost; {
	case c.Apply == nil && (post || query.Has("choices")):
		return nil, errBadRequest
	case post:
		var command ceremony.Command
		if json.NewDecoder(io.LimitReader(r.Body, maxCommand)).Decode(&command) != nil {
			return nil, errBadRequest
		}
		show, err := c.Apply(command)
		if err != nil {
			return nil, err
		}
		return show.View(), nil
	case c.Load == nil:
		return c.Follow()
	}
	show, err := c.Load()
	if err != nil {
		return nil, err
	}
	if query.Has("choices") {
		return show.Programme(query.Get("choices")), nil
	}
	if given := query.Get("scene"); given != "" {
		var cue ceremony.Cue
		if cue.UnmarshalText([]byte(given)) != nil {
			return nil, errBadRequest
		}
		show = show.Seek(cue, map[string]int{"back": -1, "on": 1}[query.Get("move")])
	}
	return show.View(), nil
}

// WithCeremony returns the folder's site with a ceremony at its top, in place of the list.
func (f *Folder) WithCeremony(c Ceremony) http.Handler {
	c.Assets = assetsFolder
	c.Explain = func(err error) (int, string) { return http.StatusConflict, err.Error() }
	serve := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { f.viewer.ServeCeremony(w, r, c) })
	mux := http.NewServeMux()
	mux.Handle("/", f)
	mux.Handle("GET /{$}", serve)
	mux.Handle("POST /{$}", http.NewCrossOriginProtection().Handler(serve))
	return mux
}
