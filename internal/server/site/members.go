package site

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

const accountPath = "/account"

func (s *site) memberRoutes() map[string]http.Handler {
	teams := s.Contest.Teams
	return map[string]http.Handler{
		"GET /join/{code}":                  s.handle(s.joinForm),
		"POST /join/{code}":                 s.handle(s.join),
		"GET /account":                      s.handle(s.account),
		"POST /account/link":                s.handle(s.changeTeam(teams.MakeLink)),
		"POST /account/link/revoke":         s.handle(s.changeTeam(teams.RevokeLink)),
		"POST /account/name":                s.handle(s.rename),
		"POST /account/members/{id}/remove": s.handle(s.removeMember),
		"POST /account/token":               s.handle(s.resetToken),
		"POST /account/sessions/end":        s.handle(s.endSessions),
	}
}

type joinData struct {
	api.Person
	// Team is the display name, or "" if the link lets nobody in. Secret is as for registering.
	Team, Secret string
}

// showJoin shows the form, and why it was refused, if it was.
func (s *site) showJoin(v *visit, person api.Person, refused error) error {
	team, err := s.Contest.Teams.Invitation(v.Context(), v.PathValue("code"))
	p := page{Template: "join", Title: "Join a team", Data: joinData{person, team, s.formSecret(v)}}
	if err != nil {
		p.Data, refused = joinData{}, err
	}
	if refused != nil {
		s.refuse(v, p, refused)
		return nil
	}
	return s.render(v, p)
}

func (s *site) joinForm(v *visit) error { return s.showJoin(v, api.Person{}, nil) }

func (s *site) join(v *visit) error {
	if err := v.readForm(); err != nil {
		return err
	}
	joining := api.Joining{Code: v.PathValue("code"), Person: v.person(), Address: v.host()}
	made, err := s.issueOnce(v, s.senderSecret(v), []string{"join", joining.Code, joining.Member, joining.Email}, func() (api.Credentials, error) {
		return s.Contest.Teams.Join(v.Context(), joining)
	})
	if err != nil {
		return s.showJoin(v, joining.Person, err)
	}
	return s.showToken(v, made)
}

type accountData struct {
	// Team is nil for the organiser.
	Team *api.Membership
	// Link is the team's join link, or "".
	Link string
	// Others counts the other browsers that are logged in with the same token.
	Others int
	Secret string
}

// showAccount shows the caller's members and sessions, and why a form was refused, if one was.
func (s *site) showAccount(v *visit, refused error) (err error) {
	data := accountData{Secret: rand.Text()}
	if data.Others, err = s.Contest.Auth.OtherSessions(v.Context(), v.who); err != nil {
		return err
	}
	p := page{Template: "account", Section: "account", Title: "Account", Data: &data}
	if v.who.IsAdmin() {
		p.Screen = "logins"
	} else {
		team, err := s.Contest.Teams.Members(v.Context(), v.who, "")
		if err != nil {
			return err
		}
		if data.Team = &team; team.JoinCode != "" {
			data.Link = s.origin(v) + api.JoinPath + team.JoinCode
		}
	}
	if refused != nil {
		s.refuse(v, p, refused)
		return nil
	}
	return s.render(v, p)
}

func (s *site) account(v *visit) error { return s.showAccount(v, nil) }

// backToAccount answers one of that page's forms.
func (s *site) backToAccount(v *visit, err error) error {
	if err != nil {
		return s.showAccount(v, err)
	}
	return v.redirect(accountPath)
}

func (s *site) changeTeam(act func(context.Context, auth.Caller, string) (api.Membership, error)) handler {
	return func(v *visit) error {
		if err := v.who.RequireTeam(); err != nil {
			return err
		}
		_, err := act(v.Context(), v.who, "")
		return s.backToAccount(v, err)
	}
}

func (s *site) rename(v *visit) error {
	if err := cmp.Or(v.who.RequireTeam(), v.readForm()); err != nil {
		return err
	}
	_, err := s.Contest.Teams.Rename(v.Context(), v.who, "", v.field("name"))
	return s.backToAccount(v, err)
}

func (s *site) removeMember(v *visit) error {
	if err := v.who.RequireTeam(); err != nil {
		return err
	}
	gone, err := s.Contest.Teams.RemoveMember(v.Context(), v.who, "", v.PathValue("id"))
	if gone.You {
		return s.logout(v)
	}
	return s.backToAccount(v, err)
}

// resetToken knows a second click by the form's secret and the cookie, whose session the first has ended.
func (s *site) resetToken(v *visit) error {
	if err := v.readForm(); err != nil {
		return err
	}
	made, err := s.issueOnce(v, v.field("secret"), []string{"reset", s.cookie(v, sessionCookie)}, func() (api.Credentials, error) {
		if err := v.who.RequireTeam(); err != nil {
			return api.Credentials{}, err
		}
		return s.Contest.Teams.ResetMemberToken(v.Context(), v.who, "", api.Self)
	})
	if err != nil {
		return s.showAccount(v, err)
	}
	return s.showToken(v, made)
}

func (s *site) endSessions(v *visit) error {
	_, err := s.Contest.Auth.EndOtherSessions(v.Context(), v.who)
	return s.backToAccount(v, err)
}
