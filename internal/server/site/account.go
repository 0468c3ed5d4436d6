package site

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/api"
)

const (
	// maxForm bounds a form, but for an upload's file.
	maxForm       = 16 << 10
	cookieSeconds = 30 * 24 * 60 * 60
)

const (
	// tokenCookie holds the token itself, so that resetting that logs every browser out.
	tokenCookie = "bout-token"
	// secretCookie holds a random secret, by which a browser that repeats a registration is known.
	secretCookie = "bout-register"
	// secretLength is that of [rand.Text].
	secretLength = 26
)

func (s *site) cookieName(name string) string {
	if s.Secure {
		// With this prefix, no other host of the domain can set it.
		return "__Host-" + name
	}
	return name
}

// cookie returns "" for one that the browser did not send.
func (s *site) cookie(v *visit, name string) string {
	if cookies := v.CookiesNamed(s.cookieName(name)); len(cookies) > 0 {
		return cookies[0].Value
	}
	return ""
}

// setCookie sets one for so many seconds, or with 0 until the browser closes. No value deletes it.
func (s *site) setCookie(v *visit, name, value string, seconds int) {
	if value == "" {
		seconds = -1
	}
	http.SetCookie(v.w, &http.Cookie{
		Name: s.cookieName(name), Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, Secure: s.Secure, SameSite: http.SameSiteLaxMode,
	})
}

// remember logs the browser in, or for no token, out.
func (s *site) remember(v *visit, token string) { s.setCookie(v, tokenCookie, token, cookieSeconds) }

// identify treats a browser whose token no longer works as anonymous.
func (s *site) identify(v *visit) (err error) {
	if v.who, err = s.Contest.Auth.Authenticate(v.Context(), s.cookie(v, tokenCookie)); errors.Is(err, api.ErrNotLoggedIn) {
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

type registerData struct {
	api.Signup
	// Secret stands in for secretCookie in a browser that keeps no cookies.
	Secret string
}

func (s *site) registerPage(v *visit, signup api.Signup) page {
	if len(s.cookie(v, secretCookie)) < secretLength {
		s.setCookie(v, secretCookie, rand.Text(), 0)
	}
	return page{Template: "register", Section: "register", Title: "Register a team", Data: registerData{signup, rand.Text()}}
}

func (s *site) registerForm(v *visit) error { return s.render(v, s.registerPage(v, api.Signup{})) }

// registerOnce gives a browser that sends the same name again the token that it may never have seen. The
// cookie goes at logout, so the next user of a shared computer cannot get the token by resending the form.
func (s *site) registerOnce(v *visit, signup api.Signup) (api.Credentials, error) {
	register := func() (api.Credentials, error) { return s.Contest.Teams.Register(v.Context(), v.who, signup) }
	secret := cmp.Or(s.cookie(v, secretCookie), v.field("secret"))
	if len(secret) < secretLength {
		return register()
	}
	made, err := s.registrations.do(time.Now(), []string{secret, signup.Team}, register)
	if err != nil {
		return made, err
	}
	// A token that has been reset since is of no use, and the name is then simply taken.
	if _, err := s.Contest.Auth.Authenticate(v.Context(), made.Token); errors.Is(err, api.ErrNotLoggedIn) {
		return register()
	}
	return made, nil
}

func (s *site) register(v *visit) error {
	if err := v.readForm(); err != nil {
		return err
	}
	signup := api.Signup{Team: v.field("team"), InviteCode: v.field("invite"), Address: v.RemoteAddr}
	if host, _, err := net.SplitHostPort(v.RemoteAddr); err == nil {
		signup.Address = host
	}
	made, err := s.registerOnce(v, signup)
	if err != nil {
		s.refuse(v, s.registerPage(v, signup), err)
		return nil
	}
	// The organiser registers teams for others. And no failure may keep back a token that cannot be shown again.
	if !v.who.IsAdmin() {
		s.remember(v, made.Token)
		v.who, _ = s.Contest.Auth.Authenticate(v.Context(), made.Token)
	}
	return s.render(v, page{Template: "token", Title: "Your team's token", Data: made})
}

// loginPage leads on to next, if that is a page of this site.
func loginPage(next string) page {
	// A browser reads a backslash as a slash, and skips tabs, so either could make a host of a path.
	if !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.ContainsFunc(next, func(r rune) bool { return r == '\\' || r <= ' ' }) {
		next = ""
	}
	return page{Template: "login", Section: "login", Title: "Log in", Next: next}
}

// wanted returns the page that the visitor asked for, to return to after logging in.
func (v *visit) wanted() string {
	switch {
	case v.URL.Path == "/login":
		return cmp.Or(v.PostForm.Get("next"), v.URL.Query().Get("next"))
	case v.Method == http.MethodGet:
		return v.URL.RequestURI()
	}
	return ""
}

func (s *site) loginForm(v *visit) error { return s.render(v, loginPage(v.wanted())) }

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
	case s.Contest.RequireOpen(who) != nil:
		home = "/"
	}
	s.remember(v, token)
	return v.redirect(cmp.Or(loginPage(v.wanted()).Next, home))
}

func (s *site) logout(v *visit) error {
	s.remember(v, "")
	s.setCookie(v, secretCookie, "", 0)
	return v.redirect("/")
}
