package site

import (
	"errors"
	"net"
	"net/http"
	"strings"

	"github.com/bout-arena/bout/internal/api"
)

const (
	// maxForm bounds a form, but for an upload's file.
	maxForm       = 16 << 10
	cookieSeconds = 30 * 24 * 60 * 60
)

// The cookie holds the token itself, so that resetting that logs every browser out.
func (s *site) cookieName() string {
	if s.Secure {
		// With this prefix, no other host of the domain can set it.
		return "__Host-bout-token"
	}
	return "bout-token"
}

// remember logs the browser in, or for no token, out.
func (s *site) remember(v *visit, token string) {
	cookie := &http.Cookie{
		Name: s.cookieName(), Value: token, Path: "/", MaxAge: cookieSeconds, HttpOnly: true, Secure: s.Secure, SameSite: http.SameSiteLaxMode,
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(v.w, cookie)
}

// identify treats a browser whose token no longer works as anonymous.
func (s *site) identify(v *visit) (err error) {
	cookies := v.CookiesNamed(s.cookieName())
	if len(cookies) == 0 {
		return nil
	}
	if v.who, err = s.Contest.Auth.Authenticate(v.Context(), cookies[0].Value); errors.Is(err, api.ErrNotLoggedIn) {
		return nil
	}
	return err
}

func (v *visit) readForm() error {
	v.Body = http.MaxBytesReader(v.w, v.Body, maxForm)
	if err := v.ParseForm(); err != nil {
		return unreadable(err)
	}
	return nil
}

func (v *visit) field(name string) string { return strings.TrimSpace(v.PostForm.Get(name)) }

func registerPage(signup api.Signup) page {
	return page{Template: "register", Section: "register", Title: "Register a team", Data: signup}
}

func (s *site) registerForm(v *visit) error { return s.render(v, registerPage(api.Signup{})) }

func (s *site) register(v *visit) error {
	if err := v.readForm(); err != nil {
		return err
	}
	signup := api.Signup{Team: v.field("team"), InviteCode: v.field("invite"), Address: v.RemoteAddr}
	if host, _, err := net.SplitHostPort(v.RemoteAddr); err == nil {
		signup.Address = host
	}
	made, err := s.Contest.Teams.Register(v.Context(), v.who, signup)
	if err != nil {
		s.refuse(v, registerPage(signup), err)
		return nil
	}
	// The organiser registers teams for others. And no failure may keep back a token that cannot be shown again.
	if !v.who.IsAdmin() {
		s.remember(v, made.Token)
		v.who, _ = s.Contest.Auth.Authenticate(v.Context(), made.Token)
	}
	return s.render(v, page{Template: "token", Title: "Your team's token", Data: made})
}

var loginPage = page{Template: "login", Section: "login", Title: "Log in"}

func (s *site) loginForm(v *visit) error { return s.render(v, loginPage) }

func (s *site) login(v *visit) error {
	if err := v.readForm(); err != nil {
		return err
	}
	token := v.field("token")
	who, err := s.Contest.Auth.Authenticate(v.Context(), token)
	home := teamPath(who.Team())
	switch {
	case err != nil:
		return err
	case who.IsAdmin():
		home = "/workers"
	case who.Team() == "":
		return refusal(api.ErrNotLoggedIn, "give your team's token, which was shown when it registered")
	}
	s.remember(v, token)
	return v.redirect(home)
}

func (s *site) logout(v *visit) error {
	s.remember(v, "")
	return v.redirect("/")
}
