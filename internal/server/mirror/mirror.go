// Package mirror makes a static copy of a contest's site. It asks the site for each page as a visitor
// who is not logged in, so the copy can hold nothing that such a visitor could not see.
package mirror

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/viewer"
)

// maxListPages is how far back a list of matches is followed.
const maxListPages = 5

// Exporter copies one site.
type Exporter struct {
	Contest *contest.Contest
	Site    http.Handler
}

// export is one copy in the making.
type export struct {
	ctx  context.Context
	site http.Handler
	zip  *zip.Writer
	at   time.Time
	// files has the file of each address that is in the copy, by its key.
	files map[string]string
	pages []*page
}

// page is one that waits for its links to be rewritten.
type page struct {
	address *url.URL
	file    string
	html    []byte
	// watched lists the matches whose replays it links to.
	watched []api.MatchID
}

// Write sends the copy as a zip, with at most so many replays.
func (x Exporter) Write(ctx context.Context, who auth.Caller, replays int, w io.Writer) error {
	if err := who.RequireAdmin(); err != nil {
		return err
	}
	if x.Contest.RequireOpen(auth.Caller{}) != nil {
		return api.Errorf(api.ErrConflict, "the contest has not opened, so its site has nothing public to export")
	}
	e := &export{ctx: ctx, site: x.Site, zip: zip.NewWriter(w), at: x.Contest.Now(), files: map[string]string{}}
	if err := e.crawl(); err != nil {
		return err
	}
	if err := e.addReplays(x.Contest.Game(), replays); err != nil {
		return err
	}
	for _, p := range e.pages {
		text, err := e.rewrite(p)
		if err = cmp.Or(err, e.add(p.file, text)); err != nil {
			return err
		}
	}
	return e.zip.Close()
}

// get returns nil for what a visitor is not given.
func (e *export) get(address *url.URL) (*httptest.ResponseRecorder, error) {
	answer := httptest.NewRecorder()
	e.site.ServeHTTP(answer, httptest.NewRequestWithContext(e.ctx, http.MethodGet, address.RequestURI(), nil))
	switch {
	case e.ctx.Err() != nil:
		return nil, e.ctx.Err()
	case answer.Code >= http.StatusInternalServerError:
		return nil, fmt.Errorf("export %s: status %d", address, answer.Code)
	case answer.Code != http.StatusOK:
		return nil, nil
	}
	return answer, nil
}

func (e *export) add(file string, content []byte) error {
	w, err := e.zip.CreateHeader(&zip.FileHeader{Name: file, Method: zip.Deflate, Modified: e.at})
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}

// crawl fetches all that is wanted of what the front page leads to, but for single matches.
func (e *export) crawl() error {
	type visit struct {
		address  *url.URL
		listPage int
	}
	queue, seen := []visit{{&url.URL{Path: "/"}, 1}}, map[string]bool{"/": true}
	for ; len(queue) > 0; queue = queue[1:] {
		links, err := e.fetch(queue[0].address)
		if err != nil {
			return err
		}
		for _, link := range links {
			next := visit{link, 1}
			if link.Query().Has("cursor") {
				next.listPage = queue[0].listPage + 1
			}
			if wanted(link) && !seen[key(link)] && next.listPage <= maxListPages {
				seen[key(link)], queue = true, append(queue, next)
			}
		}
	}
	return nil
}

// fetch puts an address in the copy, and returns the links of a page.
func (e *export) fetch(address *url.URL) ([]*url.URL, error) {
	answer, err := e.get(address)
	if answer == nil {
		return nil, err
	}
	mediaType, _, _ := strings.Cut(answer.Header().Get("Content-Type"), ";")
	file, content := fileName(address, mediaType), answer.Body.Bytes()
	switch e.files[key(address)] = file; mediaType {
	case "text/html":
		p := &page{address: address, file: file, html: content}
		e.pages = append(e.pages, p)
		return p.links()
	case "text/javascript":
		if content, err = e.classicScript(address, content); err != nil {
			return nil, err
		}
	}
	return nil, e.add(file, content)
}

// addReplays adds replays, each with the page of its result. One that has been pruned takes up no place.
func (e *export) addReplays(game *engine.Game, most int) error {
	bundle, err := viewer.New(engine.Games{game}).Bundle(game.Name)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(bundle.Files)) {
		if err := e.add("assets/"+name, bundle.Files[name]); err != nil {
			return err
		}
	}
	for _, id := range e.rankMatches() {
		if most <= 0 {
			break
		}
		watch := &url.URL{Path: "/matches/" + id.String()}
		download := &url.URL{Path: watch.Path, RawQuery: "download"}
		answer, err := e.get(download)
		if err != nil {
			return err
		} else if answer == nil {
			continue
		}
		var html bytes.Buffer
		match := viewer.Replay{Name: id.String() + replay.Extension, Assets: "../assets/", Back: "../index.html"}
		if bundle.WritePage(&html, match, answer.Body.Bytes()) != nil {
			continue // One damaged file should not cost the rest. Its result stays in the lists.
		}
		most--
		e.files[key(watch)], e.files[key(download)] = path.Join(api.SiteReplays, id.String()+".html"), path.Join(api.SiteReplays, match.Name)
		_, err = e.fetch(watch.JoinPath("result"))
		if err = cmp.Or(err, e.add(e.files[key(watch)], html.Bytes()), e.add(e.files[key(download)], answer.Body.Bytes())); err != nil {
			return err
		}
	}
	return nil
}

// rankMatches orders the matches that pages link to: the front page's, the brackets', the tournaments'
// other matches, and then the teams' and the latest. Pages of one sort take turns, each from its newest match.
func (e *export) rankMatches() (ranked []api.MatchID) {
	type place struct{ sort, turn int }
	places := map[api.MatchID]place{}
	compare := func(a, b place) int { return cmp.Or(a.sort-b.sort, a.turn-b.turn) }
	for _, p := range e.pages {
		sort := slices.Index([]bool{p.address.Path == "/", p.address.Path == "/finals", listsFinals(p.address), true}, true)
		slices.Sort(p.watched)
		for i, id := range p.watched {
			here := place{sort, len(p.watched) - i}
			if best, known := places[id]; !known || compare(here, best) < 0 {
				places[id] = here
			}
		}
	}
	return slices.SortedFunc(maps.Keys(places), func(a, b api.MatchID) int { return cmp.Or(compare(places[a], places[b]), cmp.Compare(b, a)) })
}
