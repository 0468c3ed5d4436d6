package site

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/scaffold/starters"
)

// recentMatches is how many a team's page lists.
const recentMatches = 10

type teamPage struct {
	api.Profile
	// Own is set for the team itself, and Private for the organiser too.
	Own     *api.Status
	Private bool
	Chart   *chart
	Matches matchList
	// Won names the tournaments of which it is the champion.
	Won []string
	// MoreSeats are the ladder's beyond the challenger's and one opponent's.
	MoreSeats []struct{ Required bool }
	// FirstOpponent is the house bot that the team's own challenge form proposes.
	FirstOpponent string
	// LastChallenge tells one showing of the challenge form from the next. A random value would do
	// that too, but the page would then never be unchanged for a browser that polls it.
	LastChallenge api.MatchID
}

func (s *site) team(v *visit) error {
	profile, err := s.Contest.Profiles.Get(v.Context(), v.who, v.PathValue("name"))
	if err != nil {
		return err
	}
	recent, err := s.Contest.Matches.List(v.Context(), v.who, api.MatchQuery{Team: profile.Name, RevealedOnly: true, Page: api.Page{Limit: recentMatches}})
	if err != nil {
		return err
	}
	t := teamPage{
		Profile: profile, Private: v.who.IsAdmin() && !profile.House, Chart: newChart(profile.History),
		Matches: matchList{recent.Matches, profile.Name}, FirstOpponent: starters.FirstOpponent(s.Contest.Game()),
	}
	for seat := 2; seat < s.Contest.Settings().Seats; seat++ {
		t.MoreSeats = append(t.MoreSeats, struct{ Required bool }{seat < s.Contest.Game().MinSeats})
	}
	champions, err := s.champions(v)
	if err != nil {
		return err
	}
	for _, tournament := range slices.Sorted(maps.Keys(champions)) {
		if champions[tournament] == profile.Name {
			t.Won = append(t.Won, tournament)
		}
	}
	if last, found := s.lastChallenge.Load(v.who.Team()); found {
		t.LastChallenge = last.(api.MatchID)
	}
	p := page{Template: "team", Title: profile.DisplayName, Refresh: seldom, Data: &t}
	if v.who.Team() == profile.Name {
		status, err := s.Contest.Profiles.Status(v.Context(), v.who)
		if err != nil {
			return err
		}
		t.Own, t.Private, p.Section, p.Refresh = &status, true, "team", often
	}
	if slices.ContainsFunc(profile.Versions, func(v api.Version) bool { return !v.Status.Finished() }) {
		p.Refresh = eagerly
	}
	return s.render(v, p)
}

func (v *visit) versionNumber() (int, error) {
	number, err := strconv.Atoi(v.PathValue("number"))
	if err != nil || number < 1 {
		return 0, errNoPage
	}
	return number, nil
}

type versionPage struct {
	api.Version
	Team string
}

func (s *site) version(v *visit) error {
	number, err := v.versionNumber()
	if err != nil {
		return err
	}
	version, err := s.Contest.Submissions.Get(v.Context(), v.who, v.PathValue("name"), number)
	if err != nil {
		return err
	}
	// Only the organiser gets this far for a team that is not the caller's.
	data := versionPage{version, v.who.Team()}
	if v.who.IsAdmin() {
		team, err := s.Contest.Teams.Members(v.Context(), v.who, v.PathValue("name"))
		if data.Team = team.Team; err != nil {
			return err
		}
	}
	p := page{Template: "version", Title: s.Contest.Teams.DisplayName(data.Team) + ", version " + strconv.Itoa(number), Data: data}
	if !version.Status.Finished() {
		p.Refresh = eagerly
	}
	return s.render(v, p)
}

func (s *site) source(v *visit) error {
	number, err := v.versionNumber()
	if err != nil {
		return err
	}
	file, err := s.Contest.Submissions.Source(v.Context(), v.who, v.PathValue("name"), number)
	if err == nil {
		v.download(file)
	}
	return err
}

func changeVersion(act func(context.Context, auth.Caller, int) (api.Version, error)) handler {
	return func(v *visit) error {
		number, err := v.versionNumber()
		if err == nil {
			_, err = act(v.Context(), v.who, number)
		}
		if err != nil {
			return err
		}
		return v.redirect(teamPath(v.who.Team()) + "#versions")
	}
}

func (s *site) challenge(v *visit) error {
	if err := v.readForm(); err != nil {
		return err
	}
	team, opponents := v.who.Team(), slices.DeleteFunc(v.PostForm["opponent"], func(name string) bool { return strings.TrimSpace(name) == "" })
	id, err := s.challenges.do(time.Now(), append([]string{team, v.field("seen")}, opponents...), func() (api.MatchID, error) {
		m, err := s.Contest.Matches.Challenge(v.Context(), v.who, opponents...)
		if err == nil {
			s.lastChallenge.Store(team, m.ID)
		}
		return m.ID, err
	})
	if err != nil {
		return err
	}
	return v.redirect("/matches/" + id.String() + "/result")
}

func (s *site) upload(v *visit) error {
	if err := v.who.RequireTeam(); err != nil {
		return err
	}
	v.Body = http.MaxBytesReader(v.w, v.Body, s.Contest.Info().Limits.UploadBytes+maxForm)
	version, err := s.push(v)
	if err != nil {
		// A browser that is cut off as it sends shows a broken connection, not our reason.
		if !errors.Is(err, api.ErrTooLarge) {
			_, _ = io.Copy(io.Discard, v.Body)
		}
		return err
	}
	return v.redirect(teamPath(v.who.Team()) + "/versions/" + strconv.Itoa(version.Version))
}

// push streams the form's file to the contest, so its other fields have to come first.
func (s *site) push(v *visit) (none api.Version, _ error) {
	form, err := v.MultipartReader()
	if err != nil {
		return none, unreadable(err)
	}
	upload := submissions.Upload{Size: max(0, v.ContentLength-maxForm), Seen: new(0)}
	part, err := form.NextPart()
	for err == nil && (part.FormName() == "note" || part.FormName() == "seen") {
		var value []byte
		if value, err = io.ReadAll(io.LimitReader(part, maxForm)); err != nil {
			break
		}
		if part.FormName() == "note" {
			upload.Note = string(value)
		} else {
			*upload.Seen, _ = strconv.Atoi(string(value))
		}
		part, err = form.NextPart()
	}
	switch {
	case errors.Is(err, io.EOF) || err == nil && (part.FormName() != "bot" || part.FileName() == ""):
		return none, refusal(api.ErrInvalid, "choose your bot's .zip or .tar.gz file to upload")
	case err != nil:
		return none, unreadable(err)
	}
	upload.Body = formFile{part}
	return s.Contest.Submissions.Push(v.Context(), v.who, upload)
}

// formFile tells a failure to read an upload from a failure to store it.
type formFile struct{ io.Reader }

func (f formFile) Read(p []byte) (int, error) {
	n, err := f.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = unreadable(err)
	}
	return n, err
}
