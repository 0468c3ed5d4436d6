package server

import (
	"bytes"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/contest"
)

// keptTime bounds how late the rest of the page, such as a pause, can be.
const keptTime = time.Second

// keptLeaderboard draws and compresses the site's largest page once for all the strangers who ask for it.
type keptLeaderboard struct {
	site    http.Handler
	contest *contest.Contest

	mu      sync.Mutex
	board   *contest.Leaderboard
	since   time.Time
	byAsker map[asker]*keptPage
}

// asker is all of a stranger's request that the page depends on.
type asker struct{ host, encodings, tag string }

// mostAskers bounds the memory.
const mostAskers = 16

func (k *keptLeaderboard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet || r.URL.RawQuery != "" || r.Header.Get("Cookie") != "" || r.Header.Get("Authorization") != "" {
		k.site.ServeHTTP(w, r)
		return
	}
	page := k.page(r)
	maps.Copy(w.Header(), page.header.Clone())
	w.WriteHeader(page.status)
	_, _ = w.Write(page.Bytes())
}

func (k *keptLeaderboard) page(r *http.Request) *keptPage {
	k.mu.Lock()
	defer k.mu.Unlock()
	if board := k.contest.Leaderboard(); board != k.board || time.Since(k.since) > keptTime || len(k.byAsker) > mostAskers {
		k.board, k.since, k.byAsker = board, time.Now(), map[asker]*keptPage{}
	}
	key := asker{r.Host, r.Header.Get("Accept-Encoding"), r.Header.Get("If-None-Match")}
	page := k.byAsker[key]
	if page == nil {
		page = &keptPage{header: http.Header{}, status: http.StatusOK}
		if k.site.ServeHTTP(page, r); page.status < http.StatusBadRequest {
			k.byAsker[key] = page
		}
	}
	return page
}

// keptPage is an http.ResponseWriter that holds on to what it is given.
type keptPage struct {
	bytes.Buffer
	header http.Header
	status int
}

func (p *keptPage) Header() http.Header    { return p.header }
func (p *keptPage) WriteHeader(status int) { p.status = status }
