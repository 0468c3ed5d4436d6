package site

import (
	"cmp"
	"crypto/rand"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"time"

	"github.com/bout-arena/bout/internal/api"
)

const (
	adminPath = "/admin"
	// maxAdminForm has room for a roster in base64.
	maxAdminForm = 2 * api.MaxImportBytes
	// doneCookie carries what an action did to the screen that it leads to.
	doneCookie = "bout-done"
)

// A screen makes one of the organiser's pages. Any of them may be on a projector, so it has hidden results,
// e-mail addresses, tokens and settings only when they are asked for.
type screen func(*visit) (page, error)

// action is what one of the organiser's forms does.
type action struct {
	// from has the form, and is shown again with any refusal.
	from screen
	// ask is set if the action has to be confirmed.
	ask func(*visit) (question, error)
	do  func(*visit) (outcome, error)
}

// outcome is a page to show, or else where to go and what to say there.
type outcome struct {
	page     *page
	to, done string
}

// question asks whether to go on with an action.
type question struct {
	// Title comes back with the answer. If the question is by then another, it is asked again.
	Title string
	// Quote is text that the action is about, and Effects say what it does.
	Quote   string
	Effects []string
	// Reason labels a field for one, if there is to be one.
	Reason  string
	Options []option
	Button  string
	// Back is where no leads.
	Back string
	// Carried are the fields of the form that led here.
	Carried url.Values
}

// option is a check box.
type option struct{ Name, Label string }

func (s *site) adminRoutes() map[string]http.Handler {
	routes := map[string]http.Handler{}
	for path, build := range map[string]screen{
		"": s.overview, "/teams": s.teamsScreen, "/teams/{name}": s.teamScreen, "/import": importScreen, "/announcements": s.newsScreen,
		"/queue": s.queueScreen, "/finals": s.finalsScreen, "/settings": s.settingsScreen, "/records": s.recordsScreen, "/audit": s.auditScreen,
	} {
		routes["GET "+adminPath+path] = s.organiser(s.show(build))
	}
	for _, actions := range []map[string]action{s.teamActions(), s.importActions(), s.newsActions(), s.playActions(), s.finalsActions(), s.settingsActions()} {
		for path, a := range actions {
			routes["POST "+adminPath+path] = s.organiser(s.perform(a))
		}
	}
	// These are forms, so that no other site can have a browser start one.
	for path, write := range s.exports() {
		routes["POST "+adminPath+path] = s.organiser(s.export(write))
	}
	return routes
}

// organiser refuses anyone else before it reads their form. The services check again.
func (s *site) organiser(serve handler) http.Handler {
	return s.handle(func(v *visit) error {
		if err := v.who.RequireAdmin(); err != nil {
			return err
		}
		v.Body = http.MaxBytesReader(v.w, v.Body, maxAdminForm)
		if err := cmp.Or(v.ParseForm(), v.ParseMultipartForm(maxAdminForm)); err != nil && !errors.Is(err, http.ErrNotMultipart) {
			return unreadable(err)
		}
		return serve(v)
	})
}

func (s *site) show(build screen) handler {
	return func(v *visit) error {
		p, err := build(v)
		if err != nil {
			return err
		}
		if done := s.cookie(v, doneCookie); done != "" {
			p.Done, _ = url.QueryUnescape(done)
			s.setCookie(v, doneCookie, "", 0)
		}
		return s.render(v, p)
	}
}

func (s *site) perform(a action) handler {
	return func(v *visit) error {
		from := a.from
		result, err := s.once(v, func() (outcome, error) {
			if a.ask == nil {
				return a.do(v)
			}
			q, err := a.ask(v)
			if err != nil {
				return outcome{}, err
			}
			if v.field("asked") != q.Title {
				return outcome{page: new(q.page(v))}, nil
			}
			if q.Reason != "" || len(q.Options) > 0 {
				from = func(v *visit) (page, error) { return q.page(v), nil }
			}
			return a.do(v)
		})
		switch {
		case err != nil:
			return s.refuseForm(v, from, err)
		case result.page != nil:
			return s.render(v, *result.page)
		}
		s.setCookie(v, doneCookie, url.QueryEscape(result.done), 60)
		return v.redirect(result.to)
	}
}

// once gives a form that is sent twice its first outcome, so that a double click reveals one round and loses no token.
func (s *site) once(v *visit, act func() (outcome, error)) (outcome, error) {
	if v.field("once") == "" {
		return act()
	}
	return s.actions.do(time.Now(), []string{s.cookie(v, sessionCookie), v.URL.Path, v.PostForm.Encode()}, act)
}

// refuseForm shows a form again as it was filled in.
func (s *site) refuseForm(v *visit, from screen, refused error) error {
	p, err := from(v)
	if err != nil {
		return refused
	}
	// This address is the form's, and cannot be polled.
	p.Form, p.Refresh = v.PostForm, 0
	s.refuse(v, p, refused)
	return nil
}

func (q question) page(v *visit) page {
	q.Carried = maps.Clone(v.PostForm)
	for _, own := range append(q.Options, option{Name: "asked"}, option{Name: "once"}, option{Name: "reason"}) {
		q.Carried.Del(own.Name)
	}
	return page{Template: "admin-question", Screen: "question", Title: q.Title, Form: v.PostForm, Data: q}
}

// Once returns a value by which one showing of a form is known. A page that has it cannot be polled cheaply.
func (*page) Once() string { return rand.Text() }
