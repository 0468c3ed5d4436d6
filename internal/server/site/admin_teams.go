package site

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/api"
)

const (
	teamsPath    = adminPath + "/teams"
	teamsPerPage = 250
)

// teamFilter picks the teams in some state. The overview counts those that have a concern's wording.
type teamFilter struct {
	Name, Label, concern string
	holds                func(api.TeamSummary, time.Time) bool
}

var teamFilters = []teamFilter{
	{"no-bot", "No working bot", "%s no working bot", func(t api.TeamSummary, _ time.Time) bool { return t.Active == 0 && !t.Disqualified }},
	{"failed", "Last push failed", "%s a last push that failed", func(t api.TeamSummary, _ time.Time) bool {
		return t.LastStatus == api.VersionFailed && !t.Disqualified
	}},
	{"extended", "Extension running", "%s an extension still to run", func(t api.TeamSummary, now time.Time) bool {
		return t.ExtensionMs > 0 && (t.ExtendedUntil.IsZero() || t.ExtendedUntil.After(now)) && !t.Disqualified
	}},
	{"disqualified", "Disqualified", "", func(t api.TeamSummary, _ time.Time) bool { return t.Disqualified }},
}

func (f teamFilter) apply(teams []api.TeamSummary, now time.Time) []api.TeamSummary {
	return slices.DeleteFunc(slices.Clone(teams), func(t api.TeamSummary) bool { return !f.holds(t, now) })
}

// mentions reports whether each word is in a team's names or tags, or in its members' names or addresses.
func mentions(t api.TeamSummary, search string) bool {
	parts := append([]string{t.Name, t.DisplayName}, t.Tags...)
	for _, m := range t.Members {
		parts = append(parts, m.Name, m.Email)
	}
	// A phone types the curly apostrophe.
	fold := func(text string) string { return strings.ReplaceAll(strings.ToLower(text), "’", "'") }
	text := fold(strings.Join(parts, " "))
	return !slices.ContainsFunc(strings.Fields(fold(search)), func(word string) bool { return !strings.Contains(text, word) })
}

type teamsData struct {
	Teams []api.TeamSummary
	// Found counts those that the search leaves, on all pages, out of Total.
	Found, Total int
	Search, Show string
	Filters      []teamFilter
	// More is the address of the next page, if there is one.
	More string
}

func (s *site) teamsScreen(v *visit) (page, error) {
	teams, err := s.Contest.Profiles.ListWithoutSizes(v.Context(), v.who)
	query := v.URL.Query()
	data := teamsData{Total: len(teams), Search: query.Get("q"), Show: query.Get("show"), Filters: teamFilters}
	if i := slices.IndexFunc(teamFilters, func(f teamFilter) bool { return f.Name == data.Show }); i >= 0 {
		teams = teamFilters[i].apply(teams, s.Contest.Now())
	}
	teams = slices.DeleteFunc(teams, func(t api.TeamSummary) bool { return !mentions(t, data.Search) })
	from, _ := strconv.Atoi(query.Get("from"))
	from = min(max(from, 0), len(teams))
	to := min(from+teamsPerPage, len(teams))
	if data.Found, data.Teams = len(teams), teams[from:to]; to < len(teams) {
		query.Set("from", strconv.Itoa(to))
		data.More = teamsPath + "?" + query.Encode()
	}
	return page{Template: "admin-teams", Screen: "teams", Title: "Teams", Data: data}, err
}

func adminTeamPath(name string) string { return teamsPath + "/" + url.PathEscape(name) }

type adminTeamData struct {
	api.Profile
	Members []api.Member
	// Path is the screen's own, and Emails means that the addresses were asked for.
	Path   string
	Emails bool
}

func (s *site) teamScreen(v *visit) (page, error) {
	team, err := s.membership(v)
	if err != nil {
		return page{}, err
	}
	profile, err := s.Contest.Profiles.Get(v.Context(), v.who, team.Team)
	data := adminTeamData{profile, team.Members, adminTeamPath(team.Team), v.URL.Query().Has("emails")}
	return page{Template: "admin-team", Screen: "teams", Title: team.DisplayName, Data: data}, err
}

func (s *site) membership(v *visit) (api.Membership, error) {
	return s.Contest.Teams.Members(v.Context(), v.who, v.PathValue("name"))
}

func (s *site) teamActions() map[string]action {
	teams := s.Contest.Teams
	// change is an action that leads back to the team's screen.
	change := func(ask func(*visit) (question, error), done string, do func(v *visit, team string) error) action {
		return action{s.teamScreen, ask, func(v *visit) (outcome, error) {
			return outcome{to: adminTeamPath(v.PathValue("name")), done: done}, do(v, v.PathValue("name"))
		}}
	}
	return map[string]action{
		"/teams": {from: s.teamsScreen, do: func(v *visit) (outcome, error) {
			return handOut(teams.Register(v.Context(), v.who, api.Signup{Team: v.field("team"), Person: v.person()}))
		}},
		"/teams/{name}/members": {from: s.teamScreen, do: func(v *visit) (outcome, error) {
			return handOut(teams.Add(v.Context(), v.who, v.PathValue("name"), v.person()))
		}},
		"/teams/{name}/members/{id}/token": {s.teamScreen, s.askOfMember(resetQuestion), func(v *visit) (outcome, error) {
			return handOut(teams.ResetMemberToken(v.Context(), v.who, v.PathValue("name"), v.PathValue("id")))
		}},
		"/teams/{name}/members/{id}/remove": change(s.askOfMember(removeMemberQuestion), "The member is removed.", func(v *visit, team string) error {
			_, err := teams.RemoveMember(v.Context(), v.who, team, v.PathValue("id"))
			return err
		}),
		"/teams/{name}/rename": change(nil, "The team is renamed.", func(v *visit, team string) error {
			_, err := teams.Rename(v.Context(), v.who, team, v.field("name"))
			return err
		}),
		"/teams/{name}/tags": change(nil, "The tags are saved.", func(v *visit, team string) error {
			return teams.Tag(v.Context(), v.who, team, api.Tagging{Add: v.PostForm["add"], Remove: v.PostForm["remove"]})
		}),
		"/teams/{name}/extend": change(nil, "The team’s deadline is saved.", func(v *visit, team string) error {
			return teams.Extend(v.Context(), v.who, team, v.field("duration"))
		}),
		"/teams/{name}/disqualify": change(s.askOfTeam(disqualifyQuestion), "The team is disqualified.", func(v *visit, team string) error {
			return teams.Disqualify(v.Context(), v.who, team, v.field("reason"))
		}),
		"/teams/{name}/reinstate": change(s.askOfTeam(reinstateQuestion), "The team is back.", func(v *visit, team string) error {
			return teams.Reinstate(v.Context(), v.who, team)
		}),
		"/teams/{name}/remove": {s.teamScreen, s.askOfTeam(removeTeamQuestion), func(v *visit) (outcome, error) {
			gone, err := s.Contest.Removal.Remove(v.Context(), v.who, v.PathValue("name"))
			return outcome{to: teamsPath, done: "The team is removed. In others’ matches it is now " + gone.DisplayName + "."}, err
		}},
	}
}

type tokenData struct{ Whose, Token, Back string }

func tokenOutcome(data tokenData) outcome {
	return outcome{page: &page{Template: "admin-token", Screen: "token", Title: "A new token", Data: data}}
}

func handOut(made api.Credentials, err error) (outcome, error) {
	whose := made.DisplayName
	if made.Member != "" {
		whose = made.Member + ", of " + whose
	}
	return tokenOutcome(tokenData{whose, made.Token, adminTeamPath(made.Team)}), err
}

// askOfTeam puts the team's name in a question's title.
func (s *site) askOfTeam(q question) func(*visit) (question, error) {
	return func(v *visit) (question, error) {
		team, err := s.membership(v)
		q := q
		q.Title, q.Back = fmt.Sprintf(q.Title, team.DisplayName), adminTeamPath(team.Team)
		return q, err
	}
}

// askOfMember puts the names of a member and the team in a question's title.
func (s *site) askOfMember(q question) func(*visit) (question, error) {
	return func(v *visit) (question, error) {
		team, err := s.membership(v)
		if err != nil {
			return q, err
		}
		i := slices.IndexFunc(team.Members, func(m api.Member) bool { return strconv.FormatInt(m.ID, 10) == v.PathValue("id") })
		if i < 0 {
			return q, refusal(api.ErrNotFound, "the team has no such member")
		}
		q := q
		q.Title, q.Back = fmt.Sprintf(q.Title, team.Members[i].Label(), team.DisplayName), adminTeamPath(team.Team)
		return q, nil
	}
}

const (
	linkEffect   = "The team’s join link is revoked."
	replayEffect = "If its finals have started, the rounds that are still hidden are played again."
)

var (
	resetQuestion = question{Title: "Make a new token for %s, of %s?", Button: "Replace the token", Effects: []string{
		"The old one stops working at once, and its browsers are logged out.", linkEffect,
	}}
	removeMemberQuestion = question{Title: "Remove %s from %s?", Button: "Remove", Effects: []string{
		"The name and the address are erased, and the token stops working at once. Pushed versions stay.", linkEffect,
	}}
	disqualifyQuestion = question{Title: "Disqualify %s?", Button: "Disqualify", Reason: "The reason, which the team is told", Effects: []string{
		"It leaves the ladder and the finals. Its public results stand, and you can reinstate it.", replayEffect,
	}}
	reinstateQuestion = question{Title: "Reinstate %s?", Button: "Reinstate", Effects: []string{
		"It returns to the ladder and the finals.", replayEffect,
	}}
	removeTeamQuestion = question{Title: "Erase %s for good?", Button: "Erase the team", Effects: []string{
		"Its members, tokens, names, bots and logs are erased. This cannot be undone.",
		"Other teams’ results stay, and earlier backups still hold it.", replayEffect,
		"To keep its record and only stop it playing, disqualify it instead.",
	}}
)
