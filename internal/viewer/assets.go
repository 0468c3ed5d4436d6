// Package viewer shows matches in a browser: saved or live, one or a folder, served or as one file.
//
// A site mounts a Viewer's assets under some route, and answers a replay's own address with
// ServeReplay. Every address in a page is relative, so it works under any prefix.
package viewer

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bout-arena/bout/internal/engine"
)

//go:embed static/*.js static/*.css *.html
var files embed.FS

// BaseCSS is the stylesheet that every page shares: colours for light and dark, type and basic
// components. It refers to no other file, so a page may inline it.
//
//go:embed static/bout.css
var BaseCSS string

// Viewer holds the viewer's code, with the renderers of some games.
type Viewer struct {
	// Projector keeps every page in projector mode, and gives out no result before it has been watched.
	Projector bool

	engines engine.Games
	assets  map[string]asset
	games   map[string]gameInfo
	// takeOver is set by Seats.OfferTakeOver.
	takeOver atomic.Bool
	frames   *throttle
}

type asset struct {
	content []byte
	etag    string
}

// gameInfo is what a page is told of a game.
type gameInfo struct {
	// Renderer is a module's address, from the viewer's own modules.
	Renderer string `json:"renderer,omitempty"`
	// Missing names the modules to blame if the renderer fails to load.
	Missing      []string          `json:"missing,omitempty"`
	Achievements map[string]string `json:"achievements,omitempty"`
	// StandIn is the bot that plays on in place of one that cannot be found.
	StandIn        string `json:"standIn,omitempty"`
	PrivateActions bool   `json:"privateActions,omitempty"`
}

// New returns a viewer that draws these games, and shows any other as a table.
func New(games engine.Games) *Viewer {
	v := &Viewer{engines: games, assets: map[string]asset{}, games: map[string]gameInfo{}, frames: newThrottle()}
	static, _ := files.ReadDir("static") // Embedded files can be read.
	for _, file := range static {
		content, _ := files.ReadFile("static/" + file.Name())
		v.add(file.Name(), content)
	}
	for _, g := range games {
		modules := readRenderer(g.Files)
		for name, source := range modules {
			v.add(gameFolder(g.Name)+name, source)
		}
		info := gameInfo{Missing: missingModules(modules), Achievements: g.Achievements, StandIn: standIn(g), PrivateActions: g.PrivateActions}
		if modules != nil {
			info.Renderer = "./" + gameFolder(g.Name) + rendererEntry
		}
		v.games[g.Name] = info
	}
	return v
}

func (v *Viewer) add(name string, content []byte) {
	sum := sha256.Sum256(content)
	v.assets[name] = asset{content: content, etag: fmt.Sprintf(`"%x"`, sum[:12])}
}

// Windows' registry may map .js to text/plain, which a browser refuses to run.
var contentTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}

// Assets serves the scripts and stylesheets, bout.css among them. Mount it with http.StripPrefix.
func (v *Viewer) Assets() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		found, ok := v.assets[name]
		if !ok {
			http.NotFound(w, r)
			return
		}
		setHeaders(w, contentTypes[path.Ext(name)])
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", found.etag)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(found.content))
	})
}

// Trusted Types stop scripts from parsing a string as HTML, so a bot's text cannot become markup.
const (
	basePolicy   = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
	servedPolicy = basePolicy + "; script-src 'self'; style-src 'self'; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'"
)

func setHeaders(w http.ResponseWriter, contentType string) {
	header := w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Security-Policy", servedPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
}
