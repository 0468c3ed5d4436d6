package site

import (
	"cmp"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/viewer"
)

var (
	//go:embed templates
	templateFiles embed.FS
	//go:embed styles
	styleFiles embed.FS
	//go:embed static/site.js
	script string
	//go:embed static/icon.svg
	icon string
)

// How often a page brings its live parts up to date, in seconds.
const (
	eagerly = 2
	often   = 5
	seldom  = 15
)

// page is what a template sees.
type page struct {
	// Template names a file of templates/. Section is the entry of the menu that the page is under.
	Template, Section string
	// Screen is set on the organiser's pages, to the entry of their own menu.
	Screen string
	Title  string
	// Status is 0 for 200.
	Status  int
	Refresh int
	// Problem is why a form was refused, and Form what it held. Done is what the last one did.
	Problem, Done string
	Form          url.Values
	// Next is where logging in from this page leads, or "" for the usual.
	Next string
	Data any
	// packed is for a large page that many are sent alike.
	packed *memo[string]

	Who  auth.Caller
	Info api.Info
	// Server is this server's address, as a word of a command.
	Server string
	Now    time.Time
	// Headline is the announcement at the top of the page, or nil.
	Headline *api.Announcement
	HasNews  bool
	// Pages are the organiser's, and Logo says whether there is one.
	Pages []link
	Logo  bool
}

// MillisTo returns how long it is until a time. A countdown starts from this, since the reader's clock may be wrong.
func (p *page) MillisTo(t time.Time) int64 { return t.Sub(p.Now).Milliseconds() }

// Recruiting reports whether a new team is invited to register, which it is until the entries freeze.
func (p *page) Recruiting() bool { return p.Info.Registration != "closed" && p.Info.FrozenAt.IsZero() }

// parseTemplates takes what a template calls name, which gives the display name for a short one.
func parseTemplates(displayName func(string) string) (map[string]*template.Template, error) {
	names, err := fs.Glob(templateFiles, "templates/*.page.tmpl")
	if err != nil {
		return nil, err
	}
	templates := map[string]*template.Template{}
	for _, name := range names {
		t, err := template.New("layout.tmpl").Funcs(functions).Funcs(template.FuncMap{"name": displayName}).
			ParseFS(templateFiles, "templates/layout.tmpl", "templates/parts.tmpl", "templates/admin.tmpl", name)
		if err != nil {
			return nil, err
		}
		templates[strings.TrimSuffix(path.Base(name), ".page.tmpl")] = t
	}
	return templates, nil
}

func (s *site) render(v *visit, p page) error {
	p.Who, p.Info, p.Server = v.who, s.Contest.InfoFor(v.who), s.address(v)
	p.Now = s.Contest.Now()
	if p.HasNews = len(s.Contest.News.List()) > 0; p.Screen == "" {
		p.Headline = s.headline(&p)
	}
	published := s.Contest.Published()
	p.Pages, p.Logo = pageLinks(published.Pages), published.Logo != ""
	var text strings.Builder
	if err := s.templates[p.Template].Execute(&text, &p); err != nil {
		return err
	}
	answer{cmp.Or(p.Status, http.StatusOK), "text/html", text.String(), p.packed}.send(v.w, v.Request)
	return nil
}

// memo keeps the markup that was last drawn, for a page that a whole hall keeps open.
type memo[K comparable] struct {
	mu     sync.Mutex
	key    K
	markup string
}

func (m *memo[K]) get(key K, draw func() (string, error)) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if key != m.key {
		markup, err := draw()
		if err != nil {
			return "", err
		}
		m.key, m.markup = key, markup
	}
	return m.markup, nil
}

// origin is this server's address as the visitor reached it.
func (s *site) origin(v *visit) string {
	if s.Secure || v.TLS != nil {
		return "https://" + v.Host
	}
	return "http://" + v.Host
}

func (s *site) address(v *visit) string {
	address := s.origin(v)
	// A shell takes an IPv6 address's brackets for a pattern.
	if strings.Contains(address, "[") {
		return `"` + address + `"`
	}
	return address
}

func stylesheet() []byte {
	sheet := []byte(viewer.BaseCSS)
	for _, name := range []string{"base", "forms", "start", "tables", "team", "rules", "finals", "admin", "narrow"} {
		part, _ := styleFiles.ReadFile("styles/" + name + ".css") // Embedded files can be read.
		sheet = append(sheet, part...)
	}
	return sheet
}

func assets() http.Handler {
	files := map[string]answer{
		"site.css": {http.StatusOK, "text/css", string(stylesheet()), new(memo[string])},
		"site.js":  {http.StatusOK, "text/javascript", script, new(memo[string])},
		"icon.svg": {http.StatusOK, "image/svg+xml", icon, nil},
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		protect(w.Header())
		file, ok := files[r.PathValue("name")]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Cache-Control", "no-cache")
		file.send(w, r)
	})
}

// moment is a time in UTC, which the script turns into the reader's own.
func moment(t time.Time) template.HTML {
	t = t.UTC()
	return template.HTML(`<time datetime="` + t.Format(time.RFC3339) + `">` + t.Format("2 Jan 2006, 15:04 UTC") + `</time>`)
}
