package client

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/bout-arena/bout/internal/text/program"
)

// Choice is what a command's flags say of a contest. BOUT_SERVER and BOUT_TOKEN stand in for what
// they leave out, and the saved logins for the rest.
type Choice struct {
	Server, Token string
	// Admin prefers the organiser's saved login to a team's.
	Admin bool
}

// ErrNoServer means that nothing names a contest.
var ErrNoServer = errors.New("which contest? Give its address with --server URL or BOUT_SERVER; " + program.Command("register") + " and " + program.Command("login") + " remember it")

// ArgumentError is a server or a token that cannot be one.
type ArgumentError struct{ error }

// Client returns the chosen client. Its token is "" if there is none for that server.
func (choice Choice) Client() (*Client, error) {
	c := &Client{Server: cmp.Or(choice.Server, os.Getenv("BOUT_SERVER")), Token: strings.TrimSpace(cmp.Or(choice.Token, os.Getenv("BOUT_TOKEN")))}
	if err := CheckToken(c.Token); err != nil {
		return nil, err
	}
	if c.Server != "" {
		var err error
		if c.Server, err = ParseServer(c.Server); err != nil {
			return nil, ArgumentError{err}
		}
		if c.Token != "" {
			return c, nil
		}
	}
	logins, err := Logins()
	if err != nil {
		return nil, err
	}
	if c.Server == "" {
		if len(logins) == 0 {
			return nil, ErrNoServer
		}
		c.Server = logins[0].Server
	}
	otherKind := ""
	for _, l := range logins {
		switch {
		case l.Server != c.Server:
		case (l.Team == "") == choice.Admin:
			c.Token = cmp.Or(c.Token, l.Token)
		default:
			otherKind = cmp.Or(otherKind, l.Token)
		}
	}
	c.Token = cmp.Or(c.Token, otherKind)
	return c, nil
}

// CheckToken refuses what could not be sent as a token, without repeating it.
func CheckToken(token string) error {
	if len(token) > 1024 || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return ArgumentError{errors.New("that is not a token, which is one word that starts with bout_; copy it again")}
	}
	return nil
}
