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
	"github.com/bout-arena/bout/internal/contest/auth"
)

const (
	// maxForm bounds a form, but for an upload's file.
	maxForm = 16 << 10
)

const (
	sessionCookie = "bout-session"
	// tokenCookie is where the first release kept the token itself, which may be a team's only copy.
	tokenCookie = "bout-token"
	// secretCookie holds a random secret, by which a browser that repeats a registration or a join is known.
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

// logIn gives the browser a session for a token, in place of any that it had.
func (s *site) logIn(v *visit, token string) error {
	who, err := s.Contest.Auth.Authenticate(v.Context(), token)
	if err != nil {
		return err
	}
	secret, err := s.Contest.Auth.StartSession(v.Context(), who)
	if err != nil {
		return err
	}
	s.setCookie(v, sessionCookie, secret, int(auth.SessionLifetime.Seconds()))
	if err := s.Contest.Auth.EndSession(v.Context(), v.who); err != nil {
		return err
	}
	v.who, err = s.Contest.Auth.Resume(v.Context(), secret)
	return err
}

// identify treats a browser whose session has ended as anonymous.
func (s *site) identify(v *visit) (err error) {
	v.who, err = s.Contest.Auth.Resume(v.Context(), s.cookie(v, sessionCookie))
	if token := s.cookie(v, tokenCookie); token != "" && err == nil {
		if failed := s.logIn(v, token); failed == nil || errors.Is(failed, api.ErrNotLoggedIn) {
			s.setCookie(v, tokenCookie, "", 0)
		}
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

// formSecret makes sure that the browser has secretCookie, and returns the secret for a form that gives out a token.
func (s *site) formSecret(v *visit) string {
	if len(s.cookie(v, secretCookie)) < secretLength {
		s.setCookie(v, secretCookie, rand.Text(), 0)
	}
	return rand.Text()
}

// senderSecret prefers the cookie, which goes at logout, so that the next user of a shared computer cannot
// get a token by resending the form.
func (s *site) senderSecret(v *visit) string {
	return cmp.Or(s.cookie(v, secretCookie), v.field("secret"))
}

func (s *site) registerPage(v *visit, signup api.Signup) page {
	return page{Template: "register", Section: "register", Title: "Register a team", Data: registerData{signup, s.formSecret(v)}}
}

func (s *site) registerForm(v *visit) error { return s.render(v, s.registerPage(v, api.Signup{})) }

// issueOnce gives a browser that sends the same form again the token that it may never have seen.
func (s *site) issueOnce(v *visit, secret string, form []string, issue func() (api.Credentials, error)) (api.Credentials, error) {
	if len(secret) < secretLength {
		return issue()
	}
	made, err := s.registrations.do(time.Now(), append(form, secret), issue)
	if err != nil {
		return made, err
	}
	// A token that has been reset since is of no use, and the form is then judged afresh.
	if _, err := s.Contest.Auth.Authenticate(v.Context(), made.Token); errors.Is(err, api.ErrNotLoggedIn) {
		return issue()
	}
	return made, nil
}

func (v *visit) person() api.Person {
	return api.Person{Member: v.field("member"), Email: v.field("email")}
}

// host returns the visitor's network address, without its port.
func (v *visit) host() string {
	if host, _, err := net.SplitHostPort(v.RemoteAddr); err == nil {
		return host
	}
	return v.RemoteAddr
}

func (s *site) register(v *visit) error {
	if err := v.readForm(); err != nil {
		return err
	}
	signup := api.Signup{Team: v.field("team"), InviteCode: v.field("invite"), Person: v.person(), Address: v.host()}
	made, err := s.issueOnce(v, s.senderSecret(v), []string{"register", signup.Team}, func() (api.Credentials, error) {
		return s.Contest.Teams.Register(v.Context(), v.who, signup)
	})
	if err != nil {
		s.refuse(v, s.registerPage(v, signup), err)
		return nil
	}
	return s.showToken(v, made)
}

// showToken also logs the browser in with it, but for the organiser's, who makes tokens for others.
func (s *site) showToken(v *visit, made api.Credentials) error {
	if !v.who.IsAdmin() {
		// No failure may keep back a token that cannot be shown again.
		_ = s.logIn(v, made.Token)
	}
	return s.render(v, page{Template: "token", Title: "Your token", Data: made})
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
		home = adminPath
	case who.Team() == "":
		return refusal(api.ErrNotLoggedIn, "give your token, which was shown when you registered or joined")
	case s.Contest.RequireOpen(who) != nil:
		home = "/"
	}
	if err := s.logIn(v, token); err != nil {
		return err
	}
	return v.redirect(cmp.Or(loginPage(v.wanted()).Next, home))
}

func (s *site) logout(v *visit) error {
	s.setCookie(v, sessionCookie, "", 0)
	s.setCookie(v, secretCookie, "", 0)
	if err := s.Contest.Auth.EndSession(v.Context(), v.who); err != nil {
		return err
	}
	return v.redirect("/")
}
